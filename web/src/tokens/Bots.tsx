import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/Button";
import { onDemand } from "../ui/onDemand";

const TokensDialog = onDemand(() => import("./TokensDialog"));

export function Bots(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <section className="stack tight">
      <h3 className="eyebrow">Bots</h3>
      <div className="row">
        <small className="grow">Let a program roll and follow the log as you.</small>
        <Button icon={KeyRound} onClick={() => setOpen(true)}>
          API tokens
        </Button>
      </div>
      {open && <TokensDialog onClose={() => setOpen(false)} />}
    </section>
  );
}
