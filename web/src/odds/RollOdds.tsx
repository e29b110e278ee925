import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, Refusal, unwrap } from "../api/client";
import { Chart } from "./Chart";
import { decimal, standingText } from "./chances";

export function RollOdds({ rollId }: { rollId: string }): ReactNode {
  const { data: odds, error } = useQuery({
    queryKey: ["rollOdds", rollId],
    queryFn: () =>
      unwrap(api.GET("/api/rolls/{id}/odds", { params: { path: { id: rollId }, query: { brief: true } } })),
    staleTime: Number.POSITIVE_INFINITY,
  });

  if (error && !odds) {
    const refused = error instanceof Refusal;
    return (
      <small>{refused ? "No odds for this roll." : "The odds didn't load. Open it again to retry."}</small>
    );
  }
  return (
    <div className="roll-odds">
      {odds?.rolled && (
        <>
          <Chart odds={odds} />
          <p>
            {standingText(odds.rolled, odds)}
            <small>Average {decimal(odds.mean)}</small>
          </p>
        </>
      )}
    </div>
  );
}
