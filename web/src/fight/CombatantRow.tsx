import { Pencil, Shield, Sword } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import type { Combatant } from "../api/types";
import { controls, owns, useTable } from "../play/table";
import { StanceIcon } from "../stances/StanceIcon";
import { IconButton } from "../ui/Button";
import { HpBar } from "../ui/HpBar";
import { capitalised } from "../ui/text";

export type RowAction = "select" | "attack" | "hitPoints" | "order" | "edit";

/** How full to draw the bar of someone whose numbers are secret. */
const ROUGH_SHARE = { healthy: 1, hurt: 0.75, bloodied: 0.35, down: 0 };

interface Props {
  combatant: Combatant;
  stanceName: string | undefined;
  active: boolean;
  /** This is who the attack buttons act for. */
  acting: boolean;
  selected: boolean;
  onAction: (action: RowAction, combatantId: string) => void;
}

export const CombatantRow = memo(function CombatantRow({
  combatant,
  stanceName,
  active,
  acting,
  selected,
  onAction,
}: Props): ReactNode {
  const table = useTable();
  const row = useRef<HTMLLIElement>(null);
  const { id, name, initiative, side, stance, status, health, defense } = combatant;

  useEffect(() => {
    // Only the GM's list follows the turn: a player may be about to tap something.
    if (active && table.isGm) row.current?.scrollIntoView({ block: "nearest" });
  }, [active, table.isGm]);

  return (
    <li
      ref={row}
      className="combatant"
      aria-current={active}
      data-side={side}
      data-health={health}
      data-acting={acting}
    >
      <button
        type="button"
        className="initiative"
        aria-label={`Initiative of ${name}: ${initiative ?? "none"}`}
        disabled={!controls(table, combatant)}
        onClick={() => onAction("order", id)}
      >
        {initiative ?? "–"}
      </button>
      <button
        type="button"
        className="combatant-who"
        aria-pressed={selected}
        onClick={() => onAction("select", id)}
      >
        <strong className="clip">{name}</strong>
        <span className="combatant-tags">
          <span className="side">{owns(table, combatant) ? "You" : capitalised(side)}</span>
          {defense != null && (
            <span title={table.campaign.rules.defenseLabel}>
              <Shield />
              <span className="visually-hidden">{table.campaign.rules.defenseLabel}</span>
              {defense}
            </span>
          )}
          {stance && (
            <span title={stanceName}>
              <StanceIcon id={stance} />
              <span className="stance-name">{stanceName}</span>
            </span>
          )}
          {status && status !== "up" && <span className="badge bad">{capitalised(status)}</span>}
          {combatant.effects.map((effect) => (
            <span key={effect.id} className="badge accent">
              {effect.name}
            </span>
          ))}
        </span>
      </button>
      <button
        type="button"
        className="combatant-hp"
        title="Damage or heal"
        onClick={() => onAction("hitPoints", id)}
      >
        <span className="visually-hidden">Damage or heal {name}:</span>
        <HitPoints combatant={combatant} />
      </button>
      <IconButton
        icon={Sword}
        className="strike"
        label={`Attack ${name}`}
        onClick={() => onAction("attack", id)}
      />
      {table.isGm && <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => onAction("edit", id)} />}
    </li>
  );
});

function HitPoints({
  combatant: { hp, maxHp, tempHp, damageTaken, health },
}: {
  combatant: Combatant;
}): ReactNode {
  return (
    <>
      {hp == null ? (
        <small>{damageTaken ? `${damageTaken} taken` : capitalised(health)}</small>
      ) : (
        <span>
          <b>{hp}</b>
          <small>
            {" "}
            / {maxHp}
            {tempHp ? ` +${tempHp}` : ""}
          </small>
        </span>
      )}
      <HpBar share={hp != null && maxHp ? hp / maxHp : ROUGH_SHARE[health]} health={health} />
    </>
  );
}
