import type { ReactNode } from "react";
import type { Forecast } from "../api/types";
import { roughPercent } from "../ui/text";
import { FIGHTS } from "./useForecast";

const TARGETS = { random: "at random", weakest: "the weakest first" };

export function marginText(margin: number): string {
  return `±${Math.max(0.1, margin * 100).toFixed(1)}`;
}

/** The chance never appears without what it takes no account of. */
export function Verdict({ forecast }: { forecast: Forecast }): ReactNode {
  const { partyWins, margin, draws, ignored, leftOut, stoppedEarly, partyTargeting, foeTargeting } = forecast;
  const fights = forecast.fights.toLocaleString("en");
  return (
    <div className="verdict">
      <div>
        <p className="verdict-chance">
          <b>{roughPercent(partyWins)}</b> <span title="The 95% margin, in points">{marginText(margin)}</span>
        </p>
        <p>that the party wins</p>
        <small>
          From {fights} fights{draws > 0 && `, ${roughPercent(draws)} drawn`}. The party attacks{" "}
          {TARGETS[partyTargeting]}, and foes {TARGETS[foeTargeting]}.
        </small>
      </div>
      <div className="verdict-limits">
        {stoppedEarly && (
          <p>
            <strong>Stopped early:</strong> time ran out{" "}
            {forecast.fights < FIGHTS
              ? `after ${fights} fights, so the margin is wider.`
              : "while comparing stances."}
          </p>
        )}
        {leftOut.length > 0 && (
          <p>
            <strong>Left out,</strong> without hit points or a defense: {leftOut.join(", ")}
          </p>
        )}
        {ignored.length > 0 && (
          <div>
            <strong>Ignored:</strong>
            <ul>
              {ignored.map((one) => (
                <li key={one}>{one}</li>
              ))}
            </ul>
          </div>
        )}
      </div>
    </div>
  );
}
