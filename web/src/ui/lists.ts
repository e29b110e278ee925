export function swapped<T>(items: readonly T[], first: T, second: T): T[] {
  return items.map((item) => (item === first ? second : item === second ? first : item));
}
