import type { Creature } from "../api/types";

const PLURALS = [
  ["s", ""],
  ["es", ""],
  ["ves", "f"],
  ["ies", "y"],
  ["men", "man"],
  ["mice", "mouse"],
] as const;

/** Splits "6 goblins" or "6x goblin" into a count and a name. */
export function countAndName(typed: string): { count?: number; name: string } {
  const [, count, name = typed] = /^\s*(\d+)\s*[x×]?\s+(\S.*)$/i.exec(typed) ?? [];
  return { count: count ? Number(count) : undefined, name: name.trim() };
}

/** The creature with just this name, in the singular or the plural. */
export function named(creatures: Creature[], name: string): Creature | undefined {
  const typed = name.toLowerCase();
  const singulars = PLURALS.filter(([plural]) => typed.endsWith(plural)).map(
    ([plural, singular]) => typed.slice(0, -plural.length) + singular,
  );
  return [typed, ...singulars].flatMap((form) =>
    creatures.filter((one) => one.name.toLowerCase() === form),
  )[0];
}
