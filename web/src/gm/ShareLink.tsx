import { Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { encode } from "uqr";
import { Button } from "../ui/Button";
import { toast } from "../ui/Toasts";
import "./gm.css";

function QrCode({ text }: { text: string }): ReactNode {
  const { data, size } = encode(text, { border: 3, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg className="qr" role="img" aria-label="QR code of the link" viewBox={`0 0 ${size} ${size}`}>
      <path d={squares.join("")} />
    </svg>
  );
}

/** One link for each address of the server. */
export function ShareLink({ label, links }: { label: string; links: string[] }): ReactNode {
  const [chosen, setChosen] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const link = links[chosen] ?? links[0] ?? "";

  function copy(): void {
    input.current?.select();
    // The clipboard API is withheld over plain HTTP, and this works everywhere.
    toast(document.execCommand("copy") ? "Link copied" : "The link is selected. Copy it from there.");
  }

  return (
    <div className="stack tight">
      <QrCode text={link} />
      {links.length > 1 && (
        <label className="field">
          <span>Network address</span>
          <select value={chosen} onChange={(event) => setChosen(Number(event.target.value))}>
            {links.map((option, index) => (
              <option key={option} value={index}>
                {new URL(option).host}
              </option>
            ))}
          </select>
        </label>
      )}
      <div className="row">
        <input
          ref={input}
          aria-label={label}
          readOnly
          value={link}
          onFocus={(event) => event.target.select()}
        />
        <Button icon={Copy} onClick={copy}>
          Copy
        </Button>
      </div>
    </div>
  );
}
