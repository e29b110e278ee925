import type { ReactNode } from "react";
import type { Advice, Prospect } from "../api/types";
import { useTable } from "../play/table";
import { roughPercent, signed } from "../ui/text";
import "./advice.css";

interface Measure {
  label: string;
  of: (blow: Prospect) => number | null | undefined;
  text: (value: number) => string;
  /** Amounts have no natural end, so their bars are scaled to the largest on show. */
  amount?: boolean;
}

const BLOWS: Measure[] = [
  { label: "Hit", of: (blow) => blow.hitChance, text: roughPercent },
  {
    label: "Dmg",
    of: (blow) => blow.meanDamage,
    text: (mean) => mean.toFixed(mean < 100 ? 1 : 0),
    amount: true,
  },
  { label: "Drop", of: (blow) => blow.dropChance, text: roughPercent },
];
const NETS: Measure[] = [
  { label: "Net", of: (blow) => blow.net?.mean, text: (mean) => signed(Math.round(mean)), amount: true },
];

interface Props {
  advice: Advice | undefined;
  stanceId: string;
}

/** Keeps its size without figures, so that no button moves when they arrive. */
export default function StanceFigures({ advice, stanceId }: Props): ReactNode {
  const { usesTables } = useTable().campaign.rules;
  const all = advice?.stances ?? [];
  const dealt = all.find(({ stance }) => stance === stanceId);
  const blows = all.flatMap((one) => (one.threat ? [one, one.threat] : [one]));
  return (
    <span className="figures">
      <span className="figures-head" aria-hidden="true">
        <span>{advice?.guessed ? "Guess" : "Deal"}</span>
        <span>Take</span>
      </span>
      {(usesTables ? NETS : BLOWS).map((measure) => {
        const most = measure.amount ? Math.max(1, ...blows.map((blow) => measure.of(blow) ?? 0)) : 1;
        return (
          <span key={measure.label}>
            <span>{measure.label}</span>
            <Figure way="dealt" blow={dealt} measure={measure} most={most} />
            <Figure way="taken" blow={dealt?.threat} measure={measure} most={most} />
          </span>
        );
      })}
    </span>
  );
}

interface FigureProps {
  way: "dealt" | "taken";
  blow: Prospect | null | undefined;
  measure: Measure;
  most: number;
}

function Figure({ way, blow, measure, most }: FigureProps): ReactNode {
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
      <i style={{ scale: `${Math.max(0, value) / most} 1` }} />
    </span>
  );
}
