import type { ReactNode } from "react";
import type { Stats } from "../api/types";
import { useTable } from "../table/table";
import { HpBar } from "../ui/HpBar";
import { RollButton } from "./RollButton";
import "./stats.css";

interface Props {
  hp: number | null | undefined;
  tempHp?: number;
  stats: Stats;
  /** With its stance and effects. */
  defense?: number | null;
  /** Shown in a game with wound levels. */
  wounds?: ReactNode;
}

/** It goes inside a `Rollable`. */
export function Vitals({ hp, tempHp, stats, defense: now, wounds }: Props): ReactNode {
  const { rules } = useTable().campaign;
  const defense = now ?? stats.defense;
  return (
    <dl className="vitals">
      {rules.mechanics.includes("woundLevels") ? (
        wounds
      ) : (
        <div>
          <dt className="eyebrow">Hit points</dt>
          <dd>
            {hp ?? "–"}
            {stats.maxHp != null && <small> / {stats.maxHp}</small>}
            {tempHp ? <small> + {tempHp} temp</small> : null}
            {hp != null && stats.maxHp ? <HpBar share={hp / stats.maxHp} /> : null}
          </dd>
        </div>
      )}
      <div>
        <dt className="eyebrow clip" title={rules.defenseLabel}>
          {rules.defenseLabel}
        </dt>
        <dd>
          {defense ?? "–"}
          {stats.defense != null && defense !== stats.defense && (
            <small className="usually"> usually {stats.defense}</small>
          )}
        </dd>
      </div>
      <div>
        <dt className="eyebrow">Initiative</dt>
        <dd>
          <RollButton
            roll={{ type: "initiative" }}
            label="Initiative"
            shown={stats.initiative ?? rules.defaultInitiative}
          />
        </dd>
      </div>
    </dl>
  );
}
