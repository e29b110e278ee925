import type { Combatant, Encounter, LogEntry } from "../api/types";
import type { Fate } from "../log/fates";

export const CONCENTRATION_SAVE = "con";

export interface Check {
  key: string;
  /** The entry that called for the save, or that tells of its failure. */
  entryId: string;
  combatant: Combatant;
  dc: number;
  failed: boolean;
}

/** The concentration checks that nobody has settled, oldest first. */
export function openChecks(fight: Encounter, newestFirst: LogEntry[], fates: Map<string, Fate>): Check[] {
  const holders = fight.combatants.filter(({ concentrating }) => concentrating);
  if (holders.length === 0) return [];
  let checks: Check[] = [];
  let carriedOver: Check[] = [];
  for (const entry of [...newestFirst].reverse()) {
    if (entry.kind !== "fight" || entry.encounterId !== fight.id || fates.has(entry.id)) continue;
    for (const [index, event] of entry.events.entries()) {
      if (event.type === "roundAdvanced") {
        // One that lay unanswered for a whole round was settled aloud.
        checks = checks.filter((check) => !carriedOver.includes(check));
        carriedOver = [...checks];
      } else if (event.type === "effectRemoved" || event.type === "effectExpired") {
        // No event says that concentration ended, and an old failure must not end the next spell.
        checks = checks.filter(({ failed }) => !failed);
      }
      const combatant = holders.find(({ id }) => id === event.combatantId);
      if (!combatant) continue;
      const here = { key: `${entry.id} ${index}`, entryId: entry.id, combatant };
      if (event.type === "concentrationCheck" && event.dc != null) {
        checks.push({ ...here, dc: event.dc, failed: false });
      } else if (event.type === "saveResolved" && event.save === CONCENTRATION_SAVE) {
        const answered = checks.find(
          (check) => check.combatant === combatant && !check.failed && check.dc === (event.dc ?? check.dc),
        );
        checks = checks.filter((check) => check !== answered);
        if (answered && !event.success) checks.push({ ...here, dc: answered.dc, failed: true });
      }
    }
  }
  return checks;
}
