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
          aria-pressed={stance.id === current}
          onClick={() => onPick(stance.id)}
        >
          <StanceIcon id={stance.id} />
          <strong>{stance.name}</strong>
          <small>{stance.description}</small>
          <span className="stance-modifiers">
            <Modifier label="Attack" short="Atk" value={stance.attackBonus} />
            <Modifier label="Damage" short="Dmg" value={stance.damageBonus} />
            <Modifier label="Defense" short="Def" value={stance.defenseBonus} />
            <Modifier label="Saves" short="Save" value={stance.saveBonus} />
          </span>
          {figures(stance.id)}
        </button>
      ))}
    </fieldset>
  );
}

interface ModifierProps {
  label: string;
  short: string;
  value: number | string | null | undefined;
}

function Modifier({ label, short, value }: ModifierProps): ReactNode {
  const text = signed(value ?? 0);
  return (
    <span data-short={short}>
      <span className="modifier-name">{label}</span> <b data-sign={text.charAt(0)}>{text}</b>
    </span>
  );
}
