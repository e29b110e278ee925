import type { ReactNode } from "react";
import type { Forecast } from "../api/types";
import { roughPercent } from "../ui/text";

const MOST_LABELS = 10;

export function Rounds({ forecast: { rounds, meanRounds } }: { forecast: Forecast }): ReactNode {
  const tallest = Math.max(...rounds.map(({ wins, losses }) => wins + losses));
  const step = Math.ceil(rounds.length / MOST_LABELS);
  return (
    <div>
      <h4 className="eyebrow">Rounds to go: about {meanRounds.toFixed(1)}</h4>
      {tallest > 0 ? (
        <>
          <ol className="rounds" aria-label="When it ends">
            {rounds.map(({ round, wins, losses }, index) => {
              const text = `Round ${round}: ${roughPercent(wins)} won, ${roughPercent(losses)} lost`;
              return (
                <li key={round} title={text}>
                  <span className="visually-hidden">{text}</span>
                  <i data-side="foe" style={{ height: `${(losses / tallest) * 100}%` }} />
                  <i data-side="party" style={{ height: `${(wins / tallest) * 100}%` }} />
                  {index % step === 0 && <small aria-hidden="true">{round}</small>}
                </li>
              );
            })}
          </ol>
          <small className="rounds-key" aria-hidden="true">
            <i data-side="party" /> Won <i data-side="foe" /> Lost
          </small>
        </>
      ) : (
        <small>Neither side ever wins. Check that they have attacks.</small>
      )}
    </div>
  );
}
