import type { ReactNode } from "react";
import type { Combatant } from "../api/types";
import { CheckButton } from "./CheckButton";
import { checksOf } from "./concentration";
import "./rulings.css";

/** The GM settles concentration on the combatant's row. A player gets a prompt instead. */
export default function RowChecks({
  encounterId,
  combatant,
}: {
  encounterId: string;
  combatant: Combatant;
}): ReactNode {
  return (
    <div className="row-checks">
      {checksOf(combatant).map((check) => (
        <CheckButton key={check.key} encounterId={encounterId} check={check} />
      ))}
    </div>
  );
}
