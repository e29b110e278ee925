import type { ReactNode } from "react";
import { ordinal } from "../actions/usable";
import type { Combatant, Forecast } from "../api/types";
import { roughPercent } from "../ui/text";
import { FIGHTS } from "./useForecast";
import { useVitality } from "./useVitality";

const TARGETS = { random: "at random", weakest: "the weakest first" };
/** Less than this of a resource isn't worth a line. */
const LEAST_SPENT = 0.05;

export function marginText(margin: number): string {
  return `±${Math.max(0.1, margin * 100).toFixed(1)}`;
}

/** Its two ends, or one when they read the same. */
function rangeOf({ range, partyWins }: Forecast): string[] {
  const chances = [range.low, range.high, partyWins];
  return [...new Set([Math.min(...chances), Math.max(...chances)].map(roughPercent))];
}

/** "Slot 2" beside a count reads as two of something. */
function resourceText(name: string): string {
  return name.replace(/^Slot (\d)$/, (_, level) => `${ordinal(Number(level))}-level slot`);
}

/** One line for each creature, however many copies of it there are. */
function byCreature(items: [string, string][], combatants: Combatant[]): string[] {
  const lines = new Map<string, string>();
  for (const { id, name, statBlockId } of combatants) {
    const own = items.filter(([owner]) => owner === id).map(([, text]) => text);
    const key = `${statBlockId} ${own}`;
    if (own.length > 0 && !lines.has(key)) lines.set(key, `${name}: ${own.join(", ")}`);
  }
  return [...lines.values()];
}

function Lines({ title, lines }: { title: string; lines: string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div>
      <strong>{title}:</strong>
      <ul aria-label={title}>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}

/** The chance never appears without what it takes no account of. */
export function Verdict({
  forecast,
  combatants,
}: {
  forecast: Forecast;
  combatants: Combatant[];
}): ReactNode {
  const { partyWins, margin, draws, ignored, leftOut, stoppedEarly, partyTargeting, foeTargeting } = forecast;
  const vitality = useVitality();
  const fights = forecast.fights.toLocaleString("en");
  const range = rangeOf(forecast);
  const spent = forecast.spent
    .filter(({ mean }) => mean >= LEAST_SPENT)
    .map(({ combatantId, resource, mean }): [string, string] => [
      combatantId,
      `${mean.toFixed(1)} × ${resourceText(resource)}`,
    ]);
  const unmodelled = byCreature(
    forecast.unmodelled.map(({ combatantId, name }) => [combatantId, name]),
    combatants,
  );
  return (
    <div className="verdict">
      <div>
        <p className="verdict-chance">
          <b>{range.join(" to ")}</b>
        </p>
        <p>
          that the party wins
          {unmodelled.length > 0 && <strong className="verdict-doubt">, with some actions not played</strong>}
        </p>
        <small>
          {range.length > 1 && "The range depends on which side picks on the weakest. "}From {fights} fights
          in which the party attacks {TARGETS[partyTargeting]}, and foes {TARGETS[foeTargeting]}:{" "}
          {roughPercent(partyWins)} <span title="The 95% margin, in points">{marginText(margin)}</span>
          {draws > 0 && `, ${roughPercent(draws)} drawn`}.
        </small>
      </div>
      <dl className="budget" aria-label="What the party risks">
        {(
          [
            ["Someone drops", forecast.anyoneDown],
            ["Someone dies", forecast.anyoneDies],
            [`${vitality} lost from now`, forecast.hpLost],
          ] as const
        ).map(([label, share]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{roughPercent(share)}</dd>
          </div>
        ))}
      </dl>
      <div className="verdict-limits">
        {stoppedEarly && (
          <p>
            <strong>Stopped early:</strong> time ran out{" "}
            {forecast.fights < FIGHTS
              ? `after ${fights} fights, so the margin is wider and there is no range.`
              : "while finding the range or comparing stances."}
          </p>
        )}
        <Lines title="Spent on average" lines={byCreature(spent, combatants)} />
        <Lines title="Not played" lines={unmodelled} />
        {leftOut.length > 0 && (
          <p>
            <strong>Left out,</strong> without the numbers to fight: {leftOut.join(", ")}
          </p>
        )}
        <details>
          <summary>All that is ignored</summary>
          <Lines title="Ignored" lines={ignored} />
        </details>
      </div>
    </div>
  );
}
