import { BowArrow, Crown, Flame, type LucideIcon, Plus, Sword, Swords } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import type { Counsel } from "../advice/useAdvice";
import type { Combatant, Encounter, SaveAction, Stance } from "../api/types";
import { ModeSwitch } from "../dice/ModeSwitch";
import { useTable } from "../play/table";
import { StancePicker } from "../stances/StancePicker";
import { DamageTypeField } from "../stats/DamageTypeField";
import { saveActionText } from "../stats/describe";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import type { Aim, Strike } from "./aim";
import { statsOf } from "./combatants";
import { Defenses } from "./Defenses";
import { useCommands } from "./useCommands";

const Abilities = lazy(() => import("./Abilities"));
const AdviceBar = lazy(() => import("../advice/AdviceBar"));
const StanceFigures = lazy(() => import("../advice/StanceFigures"));
const Secrecy = lazy(() => import("../gm/Secrecy"));

interface Props {
  encounter: Encounter;
  actor: Combatant;
  stances: Stance[];
  strikes: Strike[];
  strike: Strike | undefined;
  aim: Aim;
  counsel: Counsel | undefined;
  onAim: (aim: Aim) => void;
  onSaveAction: (action: SaveAction) => void;
  onEdit: () => void;
}

function iconOf({ key, attack, ranged }: Strike): LucideIcon {
  if (!attack) return Swords;
  if (key.startsWith("ability:")) return Crown;
  return ranged ? BowArrow : Sword;
}

export function ActorCard({
  encounter,
  actor,
  stances,
  strikes,
  strike,
  aim,
  counsel,
  onAim,
  onSaveAction,
  onEdit,
}: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const { run } = useCommands(encounter.id);
  const { saveActions = [], abilities = [] } = statsOf(encounter, actor) ?? {};
  const running = encounter.phase === "running";
  const armed = running && strike !== undefined;
  const { extras } = aim;

  return (
    <section className="actor" aria-label={`Acting as ${actor.name}`}>
      <div className="actor-head">
        <h3 className="clip grow">{actor.name}</h3>
        {armed && (
          <small>
            Tap <Sword aria-label="the sword" role="img" /> on a target to attack
          </small>
        )}
        <Suspense>
          {isGm && <Secrecy encounterId={encounter.id} combatant={actor} onEdit={onEdit} />}
        </Suspense>
      </div>
      {actor.stance && (
        <StancePicker
          stances={stances}
          current={actor.stance}
          spent={actor.canChangeStance === false}
          figures={(id) => (
            <Suspense>{counsel && <StanceFigures advice={counsel.advice} stanceId={id} />}</Suspense>
          )}
          onPick={(stance) => run({ type: "setStance", combatantId: actor.id, stance })}
        />
      )}
      {running && (
        <div className="actor-attacks">
          {strikes.map((option) => {
            const Icon = iconOf(option);
            return (
              <button
                key={option.key}
                type="button"
                className="chip"
                aria-pressed={option === strike}
                onClick={() => onAim({ ...aim, strike: option.key })}
              >
                <Icon />
                <span>
                  {option.label}
                  <small>{option.detail}</small>
                </span>
              </button>
            );
          })}
          {saveActions.map((action) => (
            <button
              key={action.name}
              type="button"
              className="chip"
              aria-haspopup="dialog"
              onClick={() => onSaveAction(action)}
            >
              <Flame />
              <span>
                {action.name}
                <small>{saveActionText(action)}</small>
              </span>
            </button>
          ))}
        </div>
      )}
      <Suspense>
        {counsel && (
          <AdviceBar
            counsel={counsel}
            hasExtras={extras !== undefined}
            onTarget={(targetId) => onAim({ ...aim, targetId })}
          />
        )}
      </Suspense>
      <div className="actor-tools">
        {armed && campaign.rules.hasAdvantage && (
          <ModeSwitch label="Next attack" mode={aim.mode} onChange={(mode) => onAim({ ...aim, mode })} />
        )}
        {armed && strike.attack && (
          <button
            type="button"
            className="chip"
            title="A bonus or extra damage, for the next attack alone"
            aria-pressed={extras !== undefined}
            onClick={() => onAim({ ...aim, extras: extras ? undefined : { bonus: "", roll: "", type: "" } })}
          >
            Extras
          </button>
        )}
        <Defenses encounter={encounter} actor={actor} />
      </div>
      {armed && strike.attack && extras && (
        <div className="fields">
          <Field
            label="Attack bonus"
            placeholder="Number or dice"
            value={extras.bonus}
            onChange={(bonus) => onAim({ ...aim, extras: { ...extras, bonus } })}
            notation
            autoFocus
          />
          <Field
            label="Extra damage"
            placeholder="None"
            value={extras.roll}
            onChange={(roll) => onAim({ ...aim, extras: { ...extras, roll } })}
            notation
          />
          <DamageTypeField
            value={extras.type}
            onChange={(type) => onAim({ ...aim, extras: { ...extras, type } })}
          />
        </div>
      )}
      <Suspense>
        {abilities.length > 0 && <Abilities encounterId={encounter.id} actor={actor} abilities={abilities} />}
      </Suspense>
      {strikes.length + saveActions.length === 0 && (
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
