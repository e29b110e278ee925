import type { EventView, FightEntry, LogEntry } from "../api/types";

/** The events worth a line in a collapsed row. */
export function mainEvents(entry: FightEntry): EventView[] {
  const main = entry.events.filter((event) => !event.minor);
  return main.length > 0 ? main : entry.events.slice(0, 1);
}

/** One sentence for an entry, for screen readers and the phone's dock. */
export function describe(entry: LogEntry): string {
  if ("text" in entry) return entry.text;
  if (entry.kind === "fight")
    return mainEvents(entry)
      .map(({ text }) => text)
      .join(" ");
  const who = entry.characterName ?? entry.actor.name;
  return `${who} rolled ${entry.label ?? entry.expression}${entry.kind === "blindRoll" ? " blind" : ""}`;
}

/** The number that people look up for, if the entry has one. */
export function headline(entry: LogEntry): number | undefined {
  if (entry.kind === "roll") return entry.total;
  if (entry.kind !== "fight") return undefined;
  const totals = entry.events.flatMap(({ total }) => total ?? []);
  return totals.length === 1 ? totals[0] : undefined;
}

export function isRoll(entry: LogEntry): boolean {
  if ("text" in entry) return false;
  return entry.kind !== "fight" || entry.events.some(({ total }) => total != null);
}
