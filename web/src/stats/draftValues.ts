import { wholeNumber } from "../ui/text";

/** Blank is none. Anything but a whole number goes as dice, for the server to check. */
export function numberOrDice(text: string): number | string | undefined {
  return wholeNumber(text) ?? (text.trim() || undefined);
}
