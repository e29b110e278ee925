import type { ReactNode } from "react";
import type { Stance } from "../api/types";
import { signed } from "../ui/text";
import { StanceIcon } from "./StanceIcon";
import "./stances.css";

const MODIFIERS = [
  { field: "attackBonus", label: "Attack", short: "Atk" },
  { field: "damageBonus", label: "Damage", short: "Dmg" },
  { field: "defenseBonus", label: "Defense", short: "Def" },
  { field: "saveBonus", label: "Saves", short: "Save" },
] as const;

interface Props {
  stances: Stance[];
  current: string;
  /** The buttons still work then, so that the server can give its reason. */
  spent: boolean;
  figures: (stanceId: string) => ReactNode;
  onPick: (stanceId: string) => void;
}

export function StancePicker({ stances, current, spent, figures, onPick }: Props): ReactNode {
  return (
    <fieldset
      className="stances"
      aria-label={spent ? "Stance, already changed this round" : "Stance"}
      data-spent={spent}
    >
      {stances.map((stance) => (
        <button
          key={stance.id}
          type="button"
          className="stance"
          title={stance.description}
          aria-pressed={stance.id === current}
          onClick={() => onPick(stance.id)}
        >
          <span className="stance-title">
            <StanceIcon id={stance.id} />
            <strong>{stance.name}</strong>
          </span>
          <small>{stance.description}</small>
          <Modifiers stance={stance} />
          {figures(stance.id)}
        </button>
      ))}
    </fieldset>
  );
}

function Modifiers({ stance }: { stance: Stance }): ReactNode {
  const changed = MODIFIERS.map((one) => ({ ...one, text: signed(stance[one.field] ?? 0) })).filter(
    ({ text }) => text !== "0",
  );
  return (
    <span className="stance-modifiers">
      {changed.length === 0 && "No modifiers"}
      {changed.map(({ label, short, text }) => (
        <span key={label} data-short={short}>
          <span className="visually-hidden">{label}</span> <b data-sign={text.charAt(0)}>{text}</b>
        </span>
      ))}
    </span>
  );
}
