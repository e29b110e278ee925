import type { ReactNode } from "react";
import type { Bar, Odds } from "../api/types";
import { decimal, percent } from "./chances";
import "./odds.css";

const HEIGHT = 100;
/** A bar that can happen stays visible, however unlikely it is. */
const LEAST_HEIGHT = 2;

function range({ from, to }: Bar): string {
  return from === to ? decimal(from) : `${decimal(from)} to ${decimal(to)}`;
}

function describe(bars: Bar[], peak: number, ends: string): string {
  const likeliest = bars.filter(({ chance }) => chance > peak * (1 - 1e-9));
  if (bars.length === 1) return `Chart with one bar, at ${bars.map(range)}.`;
  if (likeliest.length > 3) return `Chart of totals from ${ends}. Many are equally likely.`;
  return `Chart of totals from ${ends}. Most likely: ${likeliest.map(range).join(" or ")}, at ${percent(peak)}.`;
}

export function Chart({ odds: { chart, chance, rolled } }: { odds: Odds }): ReactNode {
  const [first] = chart;
  const last = chart.at(-1);
  if (!first || !last) return null;
  const peak = Math.max(...chart.map((bar) => bar.chance));
  const marked = rolled ? chart.findIndex(({ from, to }) => from <= rolled.total && rolled.total <= to) : -1;
  const place = (index: number): string => `${((index + 0.5) / chart.length) * 100}%`;

  function lit(bar: Bar, index: number): number {
    if (rolled) return index === marked ? bar.chance : 0;
    return chance == null ? bar.chance : bar.meeting;
  }

  function column(index: number, share: number, className: string): ReactNode {
    if (share === 0) return null;
    const height = Math.max(LEAST_HEIGHT, (share / peak) * HEIGHT);
    return <rect className={className} x={index + 0.08} y={HEIGHT - height} width={0.84} height={height} />;
  }

  return (
    <div
      className="odds-chart"
      role="img"
      aria-label={describe(chart, peak, `${decimal(first.from)} to ${decimal(last.to)}`)}
    >
      <svg aria-hidden="true">
        <svg aria-hidden="true" viewBox={`0 0 ${chart.length} ${HEIGHT}`} preserveAspectRatio="none">
          {chart.map((bar, index) => (
            <g key={bar.from}>
              <title>{range(bar)}</title>
              {column(index, bar.chance, "odds-bar")}
              {column(index, lit(bar, index), "odds-lit")}
            </g>
          ))}
        </svg>
        {marked >= 0 && (
          <g className="odds-mark">
            <line x1={place(marked)} x2={place(marked)} y1="-4" y2="100%" />
            <circle cx={place(marked)} cy="-4" r="3" />
          </g>
        )}
      </svg>
      <span>{decimal(first.from)}</span>
      <span>{last.to > first.from && decimal(last.to)}</span>
    </div>
  );
}
