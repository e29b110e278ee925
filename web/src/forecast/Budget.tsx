import type { ReactNode } from "react";
import type { XpBudget } from "../api/types";
import { capitalised } from "../ui/text";

const GRADES = ["low", "moderate", "high"] as const;

export function Budget({ xp }: { xp: XpBudget }): ReactNode {
  return (
    <div>
      <h4 className="eyebrow">XP budget</h4>
      <p>
        The foes are worth <b>{xp.foes.toLocaleString("en")} XP</b>
      </p>
      {xp.high > 0 && (
        <dl className="budget">
          {GRADES.map((grade) => (
            <div key={grade}>
              <dt>{capitalised(grade)}</dt>
              <dd>{xp[grade].toLocaleString("en")}</dd>
            </div>
          ))}
        </dl>
      )}
      {xp.unrated.length > 0 && (
        <small>Not counted, without a level or challenge rating: {xp.unrated.join(", ")}</small>
      )}
    </div>
  );
}
