import type { Exchange, Prospect } from "../api/types";

export interface FiguresProps {
  exchange: Exchange | undefined;
  /** Those of every stance, which share one scale. */
  blows: Prospect[];
  guessing: boolean;
}

export interface Way {
  way: "dealt" | "taken";
  label: string;
  blow: Prospect | null | undefined;
}

export function waysOf({ exchange, guessing }: FiguresProps): Way[] {
  const dealt: Way = { way: "dealt", label: guessing ? "Guess" : "Deal", blow: exchange };
  return guessing ? [dealt] : [dealt, { way: "taken", label: "Take", blow: exchange?.threat }];
}
