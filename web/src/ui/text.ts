export function signed(value: number | string): string {
  const text = String(value).replace(/^-/, "−");
  return /^[−+]/.test(text) || text === "0" ? text : `+${text}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Reads "20", "+20", "-15" or "−15"; anything else is null. */
export function wholeNumber(text: string): number | null {
  const plain = text.trim().replace(/^[−–]/, "-");
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : null;
}
