import type { Combatant, Encounter, Stats } from "../api/types";

export function statsOf(encounter: Encounter, combatant: Combatant): Stats | undefined {
  return combatant.statBlockId == null ? undefined : encounter.statBlocks[combatant.statBlockId];
}
