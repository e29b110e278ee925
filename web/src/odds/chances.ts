import type { Odds } from "../api/types";

const DECIMAL = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export function decimal(value: number): string {
  return DECIMAL.format(value).replace(/^-0$/, "0").replace("-", "−");
}

/** For something that may or may not happen, so it never rounds to 0% or 100%. */
export function percent(chance: number): string {
  if (chance < 0.001) return "<0.1%";
  if (chance > 0.999) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

/** Where endless tails were cut off, a zero may be impossible or only too rare to count. */
export function chanceText(chance: number, { omitted }: Odds): string {
  if (chance > 0) return percent(chance);
  return omitted === 0 ? "0%" : "≈0%";
}

/** The server gives exactly 1 only for what is certain. */
export function targetText(chance: number, odds: Odds): string {
  return chance === 1 ? "100%" : chanceText(chance, odds);
}

export function standingText({ below, above }: NonNullable<Odds["rolled"]>, { omitted }: Odds): string {
  if (omitted === 0) {
    if (below === 0 && above === 0) return "The only possible total";
    if (below === 0) return "The lowest possible roll";
    if (above === 0) return "The highest possible roll";
  }
  if (below === 0) return "As low as rolls go";
  const share = below < 0.01 || below > 0.99 ? percent(below) : `${Math.round(below * 100)}%`;
  return `Better than ${share} of rolls`;
}
