import type { Combatant, Encounter } from "../api/types";

/** The players' combatants that still owe an initiative. */
export function awaitedIn(encounter: Encounter | undefined): Combatant[] {
  if (encounter?.phase !== "rolling") return [];
  return encounter.combatants.filter(
    ({ ownerId, hidden, initiative }) => ownerId && !hidden && initiative === null,
  );
}
