import { Copy } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "./Button";
import { toast } from "./Toasts";

interface Props {
  label: string;
  value: string;
  /** What to call it once it is copied. */
  noun?: string;
  takesFocus?: boolean;
}

export function CopyField({ label, value, noun = label, takesFocus }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  function copy(): void {
    input.current?.select();
    // The clipboard API is withheld over plain HTTP, and this works everywhere.
    toast(document.execCommand("copy") ? `${noun} copied` : "It is selected. Copy it from there.");
  }

  return (
    <div className="row">
      <input
        ref={input}
        aria-label={label}
        readOnly
        value={value}
        data-autofocus={takesFocus || undefined}
        onFocus={(event) => event.target.select()}
      />
      <Button icon={Copy} aria-label={`Copy ${noun.toLowerCase()}`} onClick={copy}>
        Copy
      </Button>
    </div>
  );
}
