import { wholeNumber } from "../ui/text";

/** Blank is none. Anything but a whole number goes as dice, for the server to check. */
export function numberOrDice(text: string): number | string | undefined {
  return wholeNumber(text) ?? (text.trim() || undefined);
}

export function sameName(one: string, other: string | null | undefined): boolean {
  return one.toLowerCase() === other?.toLowerCase();
}

export function commaList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
