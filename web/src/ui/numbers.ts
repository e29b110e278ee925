import { wholeNumber } from "./text";

/** Reads a form's field, where blank means none. What it throws names the field. */
export function optionalNumber(label: string, text: string): number | undefined {
  if (text.trim() === "") return undefined;
  return requiredNumber(label, text);
}

export function requiredNumber(label: string, text: string): number {
  const value = wholeNumber(text);
  if (value === null) throw new Error(`${label} must be a whole number.`);
  return value;
}

export function textOf(value: number | string | null | undefined): string {
  return String(value ?? "");
}
