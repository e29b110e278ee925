import type { ReactNode } from "react";
import type { Combatant } from "../api/types";
import { signed } from "../ui/text";

const KINDS = [
  ["attack", "to hit"],
  ["damage", "damage"],
  ["save", "saves"],
] as const;

/** Terms come joined, and "−2D−1D" reads as one. */
function spaced(sum: string): string {
  return sum.replace(/(?<=\w)[−+]/g, "\u00a0$&\u00a0");
}

/** What the fight will add to the dice on a sheet. */
export function FightModifiers({
  combatant: { modifiers, vitalityPenalty, actionCount },
}: {
  combatant: Combatant;
}): ReactNode {
  const added = KINDS.flatMap(([kind, words]) =>
    modifiers?.[kind] ? `${spaced(signed(modifiers[kind]))} ${words}` : [],
  );
  return (
    added.length > 0 && (
      <small>
        {vitalityPenalty || actionCount ? "In all, the fight adds" : "Stance and effects add"}{" "}
        {added.join(", ")}.
      </small>
    )
  );
}
