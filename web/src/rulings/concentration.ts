import type { Combatant } from "../api/types";

export interface Check {
  key: string;
  combatant: Combatant;
  dc: number;
  failed: boolean;
}

/** The concentration checks that a combatant has yet to settle, oldest first. */
export function checksOf(combatant: Combatant): Check[] {
  return (combatant.concentrationChecks ?? []).map(({ dc, failed }, index) => ({
    key: `${combatant.id} ${index} ${dc} ${failed}`,
    combatant,
    dc,
    failed,
  }));
}
