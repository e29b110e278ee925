import type { ReactNode } from "react";
import type { Bar } from "../api/types";
import { signed } from "../ui/text";
import { type FiguresProps, waysOf } from "./figures";

/** The share of totals left out at each end of the range. */
const TAIL = 0.1;

/** Within a bar, totals are taken to be equally likely. */
function totalBeatenBy(share: number, chart: Bar[]): number {
  const bar = chart.findLast(({ atLeast }) => atLeast >= share) ?? chart[0];
  if (!bar || bar.chance === 0) return bar?.from ?? 0;
  const within = Math.min(1, Math.max(0, (bar.atLeast - share) / bar.chance));
  return Math.round(bar.from + within * (bar.to - bar.from));
}

function usualRange(chart: Bar[]): [low: number, high: number] {
  return [totalBeatenBy(1 - TAIL, chart), totalBeatenBy(TAIL, chart)];
}

/** Net totals for the book's tables: the mean, the range of four rolls in five, and the curve. */
export function NetFigures(props: FiguresProps): ReactNode {
  const ends = props.blows.flatMap(({ net }) => (net ? usualRange(net.chart) : []));
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const margin = (most - least) / 3 + 5;

  return waysOf(props).map(({ way, label, blow }) => {
    const net = blow?.net;
    const peak = Math.max(...(net?.chart ?? []).map(({ chance }) => chance));
    return (
      <span key={way} className="net" data-way={net ? way : undefined}>
        <span>{label}</span> {net ? <b>{signed(Math.round(net.mean))}</b> : "–"}
        <svg
          aria-hidden="true"
          viewBox={net ? `${least - margin} -1 ${most - least + 2 * margin} 1` : undefined}
          preserveAspectRatio="none"
        >
          {net?.chart.map(({ from, to, chance }) => (
            <rect key={from} x={from} y={-chance / peak} width={to - from + 1} height={chance / peak} />
          ))}
        </svg>
        <span className="net-range" title="Four totals in five fall in this range">
          <span className="visually-hidden">mostly </span>
          {net && usualRange(net.chart).join(" to ").replaceAll("-", "−")}
        </span>
      </span>
    );
  });
}
