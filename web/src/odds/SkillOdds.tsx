import type { ReactNode } from "react";
import { api, Refusal, unwrap } from "../api/client";
import { Chart } from "./Chart";
import { decimal } from "./chances";
import { Outcomes } from "./Outcomes";
import { useOdds } from "./useOdds";

interface Props {
  skillId: string;
  /** Null while what is typed isn't a number. */
  modifier: number | null;
}

export function SkillOdds({ skillId, modifier }: Props): ReactNode {
  const query = { situationalModifier: modifier ?? 0, brief: true };
  const { odds, stale, error } = useOdds(modifier === null ? null : `${skillId} ${modifier}`, (signal) =>
    unwrap(api.GET("/api/skills/{id}/odds", { params: { path: { id: skillId }, query }, signal })),
  );

  const failure = error instanceof Refusal ? error.message : "The odds didn't load.";
  const waiting = modifier === null ? "Type a whole number to see the odds." : "Working out the odds…";

  return (
    <section className="odds skill-odds" aria-label="Odds" aria-busy={stale}>
      {!odds && <small>{error ? failure : waiting}</small>}
      {odds?.outcomes && <Outcomes odds={odds} />}
      {odds && !odds.outcomes && (
        <>
          <p className="odds-figures">
            <span>
              Average <b>{decimal(odds.mean)}</b>
            </span>
          </p>
          <Chart odds={odds} />
        </>
      )}
    </section>
  );
}
