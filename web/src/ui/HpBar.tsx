import type { ReactNode } from "react";

/** Decoration: the number or the word beside it carries the meaning. */
export function HpBar({ share, health }: { share: number; health?: string }): ReactNode {
  return (
    <span className="hp-bar" data-health={health} aria-hidden="true">
      <span style={{ width: `${Math.round(share * 100)}%` }} />
    </span>
  );
}
