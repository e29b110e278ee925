import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTable } from "../play/table";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { capitalised } from "../ui/text";
import { AttackFields } from "./AttackFields";
import { attackDraft, type StatsDraft } from "./draft";
import { SpecialFields } from "./SpecialFields";

interface Props {
  draft: StatsDraft;
  onChange: (draft: StatsDraft) => void;
  /** Off where the form asks for it elsewhere. */
  withChallenge?: boolean;
}

type TextField = Exclude<keyof StatsDraft, "saves" | "attacks" | "saveActions" | "abilities">;

export function StatsFields({ draft, onChange, withChallenge = true }: Props): ReactNode {
  const { rules } = useTable().campaign;

  function bound(field: TextField): { value: string; onChange: (value: string) => void } {
    return { value: draft[field], onChange: (value) => onChange({ ...draft, [field]: value }) };
  }

  return (
    <>
      <div className="fields">
        <Field label="Max HP" inputMode="numeric" {...bound("maxHp")} />
        <Field label={rules.defenseLabel} {...bound("defense")} />
        <Field label="Initiative" placeholder={rules.defaultInitiative} notation {...bound("initiative")} />
      </div>
      <div className="stack tight">
        <h3>Attacks</h3>
        {draft.attacks.map((attack, index) => (
          <AttackFields
            key={attack.key}
            number={index + 1}
            attack={attack}
            onChange={(changed) => onChange({ ...draft, attacks: draft.attacks.with(index, changed) })}
            onRemove={() => onChange({ ...draft, attacks: draft.attacks.toSpliced(index, 1) })}
          />
        ))}
        <div>
          <Button
            icon={Plus}
            onClick={() => onChange({ ...draft, attacks: [...draft.attacks, attackDraft(rules)] })}
          >
            Add attack
          </Button>
        </div>
      </div>
      <div className="folds">
        <details>
          <summary>Guards</summary>
          <div className="fields">
            <Field label="Dodge roll" placeholder="None" notation {...bound("dodge")} />
            <Field label="Parry roll" placeholder="None" notation {...bound("parry")} />
            <Field label="Shield value" placeholder="None" inputMode="numeric" {...bound("block")} />
          </div>
        </details>
        <details>
          <summary>Saves, soak and resistances</summary>
          <div className="stack">
            <div className="fields">
              {Object.entries(draft.saves).map(([save, bonus]) => (
                <Field
                  key={save}
                  label={`${capitalised(save)} save`}
                  placeholder="0"
                  value={bonus}
                  onChange={(value) => onChange({ ...draft, saves: { ...draft.saves, [save]: value } })}
                />
              ))}
            </div>
            <div className="fields">
              <Field label="Level" inputMode="numeric" {...bound("level")} />
              {withChallenge && <Field label="Challenge" {...bound("challenge")} />}
              <Field label="Soak" notation {...bound("soak")} />
              {rules.usesTables && <Field label="Armour type" inputMode="numeric" {...bound("armorType")} />}
            </div>
            <Field label="Resistances" help="Damage types, with commas between." {...bound("resistances")} />
            <Field label="Vulnerabilities" {...bound("vulnerabilities")} />
            <Field label="Immunities" {...bound("immunities")} />
            <Field label="Condition immunities" {...bound("conditionImmunities")} />
          </div>
        </details>
        <SpecialFields draft={draft} onChange={onChange} />
      </div>
    </>
  );
}
