import type { ReactNode } from "react";
import type { Odds } from "../api/types";
import { chanceText } from "./chances";
import "./odds.css";

export function Outcomes({ odds }: { odds: Odds }): ReactNode {
  if (!odds.outcomes) return null;
  return (
    <ul className="outcomes" aria-label="Chance of each outcome">
      {[...odds.outcomes].reverse().map(({ outcome, label, chance }) => (
        <li key={outcome} data-outcome={outcome}>
          <span>{label}</span>
          <svg aria-hidden="true">
            <rect width={`${chance * 100}%`} height="100%" rx="3" />
          </svg>
          <b>{chanceText(chance, odds)}</b>
        </li>
      ))}
    </ul>
  );
}
