import type { ReactNode } from "react";
import type { Stance } from "../api/types";
import { signed } from "../ui/text";
import { StanceIcon } from "./StanceIcon";
import "./stances.css";

interface Props {
  stances: Stance[];
  current: string;
  /** The buttons still work then, so that the server can give its reason. */
  spent: boolean;
  onPick: (stanceId: string) => void;
}

export function StancePicker({ stances, current, spent, onPick }: Props): ReactNode {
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
          aria-pressed={stance.id === current}
          onClick={() => onPick(stance.id)}
        >
          <StanceIcon id={stance.id} />
          <strong>{stance.name}</strong>
          <small>{stance.description}</small>
          <span className="stance-modifiers">
            <Modifier label="Attack" value={stance.attackBonus} />
            <Modifier label="Damage" value={stance.damageBonus} />
            <Modifier label="Defense" value={stance.defenseBonus} />
            <Modifier label="Saves" value={stance.saveBonus} />
          </span>
        </button>
      ))}
    </fieldset>
  );
}

function Modifier({ label, value }: { label: string; value: number | string | null | undefined }): ReactNode {
  const text = signed(value ?? 0);
  return (
    <span>
      {label} <b data-sign={text.charAt(0)}>{text}</b>
    </span>
  );
}
