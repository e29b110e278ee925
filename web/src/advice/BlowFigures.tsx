import type { ReactNode } from "react";
import type { Prospect } from "../api/types";
import { roughPercent } from "../ui/text";
import { type FiguresProps, type Way, waysOf } from "./figures";

interface Measure {
  label: string;
  of: (blow: Prospect) => number | null | undefined;
  text: (value: number) => string;
  /** Amounts have no natural end, so their bars are scaled to the largest on show. */
  amount?: boolean;
}

const HIT: Measure = { label: "Hit", of: (blow) => blow.hitChance, text: roughPercent };
const DROP: Measure = { label: "Drop", of: (blow) => blow.dropChance, text: roughPercent };
const DAMAGE: Measure = {
  label: "Dmg",
  of: (blow) => blow.meanDamage,
  text: (mean) => mean.toFixed(mean < 100 ? 1 : 0),
  amount: true,
};

export function BlowFigures(props: FiguresProps): ReactNode {
  const ways = waysOf(props);
  return (
    <>
      <span className="figures-row figures-head" aria-hidden="true">
        <span />
        {ways.map(({ label }) => (
          <span key={label}>{label}</span>
        ))}
      </span>
      {(props.guessing ? [HIT, DAMAGE] : [HIT, DAMAGE, DROP]).map((measure) => {
        const most = measure.amount ? Math.max(1, ...props.blows.map((blow) => measure.of(blow) ?? 0)) : 1;
        return (
          <span key={measure.label} className="figures-row">
            <span>{measure.label}</span>
            {ways.map((way) => (
              <Figure key={way.way} {...way} measure={measure} most={most} />
            ))}
          </span>
        );
      })}
    </>
  );
}

function Figure({ way, blow, measure, most }: Way & { measure: Measure; most: number }): ReactNode {
  const value = blow && measure.of(blow);
  if (value == null) {
    return (
      <span className="figure" aria-hidden="true">
        –
      </span>
    );
  }
  return (
    <span className="figure" data-way={way}>
      <span className="visually-hidden">{way}</span>
      <b>{measure.text(value)}</b>
      <i style={{ scale: `${value / most} 1` }} />
    </span>
  );
}
