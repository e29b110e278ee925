import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Encounter, Forecast, Spend, Stance, Targeting } from "../api/types";
import { Button } from "../ui/Button";
import { messageOf } from "../ui/Form";
import { Segmented } from "../ui/Segmented";
import { Balancer } from "./Balancer";
import { Budget } from "./Budget";
import { Rounds } from "./Rounds";
import { remedyFor } from "./remedy";
import { Shares } from "./Shares";
import { Stories } from "./Stories";
import { type Tactics, useForecast } from "./useForecast";
import { marginText, Verdict } from "./Verdict";
import "./forecast.css";

const TARGETING: { value: Targeting; label: string }[] = [
  { value: "random", label: "At random" },
  { value: "weakest", label: "Weakest first" },
];
const SPENDING: { value: Spend; label: string; hint: string }[] = [
  { value: "freely", label: "Freely", hint: "Whenever it helps" },
  { value: "sparingly", label: "Sparingly", hint: "It keeps half, unless it is losing" },
  { value: "nothing", label: "Nothing", hint: "Only what comes back within the fight" },
];
const SIDES = [
  ["partyTargeting", "The party picks targets"],
  ["foeTargeting", "Foes pick targets"],
] as const;

interface Props {
  encounter: Encounter;
  stances: Stance[];
  /** It lies above the roster and not beside it, so it starts short. */
  stacked: boolean;
}

export default function ForecastPanel({ encounter, stances, stacked }: Props): ReactNode {
  const [tactics, setTactics] = useState<Tactics>({});
  const { forecast, error, stale, retry } = useForecast(encounter, tactics);
  const panel = useRef<HTMLElement>(null);

  useEffect(() => {
    panel.current?.scrollIntoView({ block: "nearest" });
  }, []);

  return (
    <section ref={panel} className="forecast" aria-label="Forecast" aria-busy={stale}>
      <div className="row">
        <h3 className="grow">Forecast</h3>
        {stale && <small>Fighting it out…</small>}
      </div>
      {error !== undefined && <p role="status">{remedyFor(error) ?? messageOf(error)}</p>}
      {error !== undefined && !remedyFor(error) && <Button onClick={retry}>Try again</Button>}
      {forecast && (
        <>
          <Verdict forecast={forecast} combatants={encounter.combatants} />
          <Balancer
            encounter={encounter}
            tactics={tactics}
            onApplied={() => panel.current?.scrollIntoView()}
          />
          <Stories forecast={forecast} />
          <details open={!stacked}>
            <summary>How it goes</summary>
            <div className="forecast-parts">
              <Rounds forecast={forecast} />
              <Fates forecast={forecast} />
              {forecast.stances.length > 0 && (
                <Shares
                  title="Wins by party stance"
                  rows={forecast.stances.map(({ stance, partyWins, margin }) => ({
                    id: stance,
                    name: stances.find(({ id }) => id === stance)?.name ?? stance,
                    share: partyWins,
                    side: "party",
                    note: marginText(margin),
                  }))}
                />
              )}
              {forecast.xp && <Budget xp={forecast.xp} />}
              {SIDES.map(([side, label]) => (
                <div key={side}>
                  <h4 className="eyebrow">{label}</h4>
                  <Segmented
                    label={label}
                    options={TARGETING}
                    value={tactics[side] ?? forecast[side]}
                    onChange={(targeting) => setTactics({ ...tactics, [side]: targeting })}
                  />
                </div>
              ))}
              <div>
                <h4 className="eyebrow">The party spends</h4>
                <Segmented
                  label="The party spends"
                  options={SPENDING}
                  value={tactics.spend ?? forecast.spend}
                  onChange={(spend) => setTactics({ ...tactics, spend })}
                />
              </div>
            </div>
          </details>
        </>
      )}
    </section>
  );
}

function Fates({ forecast }: { forecast: Forecast }): ReactNode {
  const rows = forecast.combatants
    .map(({ downChance, ...who }) => ({ ...who, share: downChance }))
    .sort((a, b) => Number(a.side === "foe") - Number(b.side === "foe") || b.share - a.share);
  return <Shares title="Down at the end" rows={rows} />;
}
