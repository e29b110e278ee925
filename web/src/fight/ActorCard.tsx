import { BowArrow, Plus, Sword } from "lucide-react";
import type { ReactNode } from "react";
import type { Attack, Combatant, Encounter, Mode, Stance } from "../api/types";
import { ModeSwitch } from "../dice/ModeSwitch";
import { useTable } from "../play/table";
import { StancePicker } from "../stances/StancePicker";
import { attackText } from "../stats/describe";
import { Button } from "../ui/Button";
import { useCommands } from "./useCommands";

/** What the next tap on a target does. */
export interface Aim {
  attack?: string;
  mode?: Mode;
}

interface Props {
  encounter: Encounter;
  actor: Combatant;
  stances: Stance[];
  attacks: Attack[];
  aim: Aim;
  onAim: (aim: Aim) => void;
  onEdit: () => void;
}

export function ActorCard({ encounter, actor, stances, attacks, aim, onAim, onEdit }: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const { run } = useCommands(encounter.id);
  const armed = encounter.phase === "running" && attacks.length > 0;

  return (
    <section className="actor" aria-label={`Acting as ${actor.name}`}>
      <div className="actor-head">
        <h3 className="clip">{actor.name}</h3>
        {armed && (
          <small>
            Tap <Sword aria-label="the sword" role="img" /> on a target to attack
          </small>
        )}
      </div>
      {actor.stance && (
        <StancePicker
          stances={stances}
          current={actor.stance}
          spent={actor.canChangeStance === false}
          onPick={(stance) => run({ type: "setStance", combatantId: actor.id, stance })}
        />
      )}
      {armed && (
        <div className="actor-attacks">
          {attacks.map((attack) => (
            <button
              key={attack.name}
              type="button"
              className="chip"
              aria-pressed={attack.name === aim.attack}
              onClick={() => onAim({ ...aim, attack: attack.name })}
            >
              {attack.ranged ? <BowArrow /> : <Sword />}
              <span>
                {attack.name}
                <small>{attackText(attack)}</small>
              </span>
            </button>
          ))}
          {campaign.rules.hasAdvantage && (
            <ModeSwitch label="Next attack" mode={aim.mode} onChange={(mode) => onAim({ ...aim, mode })} />
          )}
        </div>
      )}
      {attacks.length === 0 && (
        <div className="row">
          <small className="grow">
            {isGm
              ? "No attacks yet. Tap anyone's health to deal damage directly."
              : "No attacks yet. Add one on your sheet."}
          </small>
          {isGm && (
            <Button icon={Plus} onClick={onEdit}>
              Add stats
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
