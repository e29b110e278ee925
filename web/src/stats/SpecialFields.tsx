import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../ui/Button";
import { Field } from "../ui/Field";
import { SelectField } from "../ui/SelectField";
import { Toggle } from "../ui/Toggle";
import { DamageFields } from "./DamageFields";
import {
  type AbilityDraft,
  abilityDraft,
  damageDraft,
  type SaveActionDraft,
  type StatsDraft,
  saveActionDraft,
} from "./draft";

interface Props {
  draft: StatsDraft;
  onChange: (draft: StatsDraft) => void;
}

export function SpecialFields({ draft, onChange }: Props): ReactNode {
  const { attacks, saveActions, abilities } = draft;
  return (
    <>
      <details>
        <summary>Multiattack</summary>
        {attacks.length === 0 && <small>Add an attack first.</small>}
        <div className="fields roomy">
          {attacks.map((attack, index) => (
            <Field
              key={attack.key}
              label={`Times with ${attack.name || `attack ${index + 1}`}`}
              placeholder="0"
              inputMode="numeric"
              value={attack.times}
              onChange={(times) => onChange({ ...draft, attacks: attacks.with(index, { ...attack, times }) })}
            />
          ))}
        </div>
      </details>
      <details>
        <summary>Actions that call for a save</summary>
        <div className="stack tight">
          {saveActions.map((action, index) => (
            <SaveActionFields
              key={action.key}
              number={index + 1}
              action={action}
              onChange={(changed) => onChange({ ...draft, saveActions: saveActions.with(index, changed) })}
              onRemove={() => onChange({ ...draft, saveActions: saveActions.toSpliced(index, 1) })}
            />
          ))}
          <div>
            <Button
              icon={Plus}
              onClick={() => onChange({ ...draft, saveActions: [...saveActions, saveActionDraft()] })}
            >
              Add save action
            </Button>
          </div>
        </div>
      </details>
      <details>
        <summary>Recharge, daily and legendary abilities</summary>
        <div className="stack tight">
          <small>An ability with the name of an attack or a save action is spent along with it.</small>
          {abilities.map((ability, index) => (
            <AbilityFields
              key={ability.key}
              number={index + 1}
              ability={ability}
              draft={draft}
              onChange={(changed) => onChange({ ...draft, abilities: abilities.with(index, changed) })}
              onRemove={() => onChange({ ...draft, abilities: abilities.toSpliced(index, 1) })}
            />
          ))}
          <div className="row bottom">
            <Button
              icon={Plus}
              onClick={() => onChange({ ...draft, abilities: [...abilities, abilityDraft()] })}
            >
              Add ability
            </Button>
            <Field
              label="Legendary actions a round"
              inputMode="numeric"
              value={draft.legendaryActions}
              onChange={(legendaryActions) => onChange({ ...draft, legendaryActions })}
            />
          </div>
        </div>
      </details>
    </>
  );
}

interface ItemProps<T> {
  number: number;
  onChange: (item: T) => void;
  onRemove: () => void;
}

function SaveActionFields({
  number,
  action,
  onChange,
  onRemove,
}: ItemProps<SaveActionDraft> & { action: SaveActionDraft }): ReactNode {
  const change = (part: Partial<SaveActionDraft>): void => onChange({ ...action, ...part });
  return (
    <fieldset className="card stack tight" aria-label={`Save action ${number}`}>
      <div className="fields name-first">
        <Field label="Action name" value={action.name} onChange={(name) => change({ name })} />
        <Field label="Save" value={action.save} onChange={(save) => change({ save })} notation />
        <Field label="Difficulty" inputMode="numeric" value={action.dc} onChange={(dc) => change({ dc })} />
      </div>
      <DamageFields parts={action.damage} onChange={(damage) => change({ damage })} />
      <div className="row">
        <div className="grow">
          <Toggle
            label="Half on a success"
            checked={action.halves}
            onChange={(halves) => change({ halves })}
          />
        </div>
        <Button
          tone="quiet"
          icon={Plus}
          onClick={() => change({ damage: [...action.damage, damageDraft()] })}
        >
          Damage
        </Button>
        <IconButton icon={Trash2} label={`Remove save action ${number}`} onClick={onRemove} />
      </div>
    </fieldset>
  );
}

function AbilityFields({
  number,
  ability,
  draft,
  onChange,
  onRemove,
}: ItemProps<AbilityDraft> & { ability: AbilityDraft; draft: StatsDraft }): ReactNode {
  const change = (part: Partial<AbilityDraft>): void => onChange({ ...ability, ...part });
  return (
    <fieldset className="card stack tight" aria-label={`Ability ${number}`}>
      <div className="row bottom">
        <Field label="Ability name" value={ability.name} onChange={(name) => change({ name })} />
        <IconButton icon={Trash2} label={`Remove ability ${number}`} onClick={onRemove} />
      </div>
      <div className="fields roomy">
        <Field
          label="Recharges on"
          placeholder="5 for 5–6"
          inputMode="numeric"
          value={ability.recharge}
          onChange={(recharge) => change({ recharge })}
        />
        <Field
          label="Uses a day"
          inputMode="numeric"
          value={ability.perDay}
          onChange={(perDay) => change({ perDay })}
        />
        <Field
          label="Legendary cost"
          inputMode="numeric"
          value={ability.legendaryCost}
          onChange={(legendaryCost) => change({ legendaryCost })}
        />
        <SelectField
          label="Attacks with"
          options={[
            { value: "", label: "Nothing" },
            ...draft.attacks.map(({ key, name }) => ({ value: key, label: name })),
          ]}
          value={ability.attackKey}
          onChange={(attackKey) => change({ attackKey })}
        />
      </div>
    </fieldset>
  );
}
