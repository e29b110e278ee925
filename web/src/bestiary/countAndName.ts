/** Splits "6 goblins" or "6x goblin" into a count and a name. */
export function countAndName(typed: string): { count?: number; name: string } {
  const [, count, name = typed] = /^\s*(\d+)\s*[x×]?\s+(\S.*)$/i.exec(typed) ?? [];
  return { count: count ? Number(count) : undefined, name: name.trim() };
}
