import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTable } from "../play/table";
import { Button, IconButton } from "../ui/Button";
import { Field } from "../ui/Field";
import { Toggle } from "../ui/Toggle";
import { DamageFields } from "./DamageFields";
import { type AttackDraft, damageDraft } from "./draft";

interface Props {
  number: number;
  attack: AttackDraft;
  onChange: (attack: AttackDraft) => void;
  onRemove: () => void;
}

export function AttackFields({ number, attack, onChange, onRemove }: Props): ReactNode {
  const { rules } = useTable().campaign;

  return (
    <fieldset className="card stack tight" aria-label={`Attack ${number}`}>
      <div className="fields">
        <Field
          label="Attack name"
          value={attack.name}
          onChange={(name) => onChange({ ...attack, name })}
          required
        />
        <Field
          label="To hit"
          value={attack.roll}
          onChange={(roll) => onChange({ ...attack, roll })}
          notation
          required
        />
        {rules.skillOptions.includes("fumbleRange") && (
          <Field
            label="Fumble range"
            inputMode="numeric"
            value={attack.fumbleRange}
            onChange={(fumbleRange) => onChange({ ...attack, fumbleRange })}
          />
        )}
      </div>
      <DamageFields parts={attack.damage} onChange={(damage) => onChange({ ...attack, damage })} />
      <div className="row">
        <div className="grow">
          <Toggle
            label="Ranged"
            checked={attack.ranged}
            onChange={(ranged) => onChange({ ...attack, ranged })}
          />
        </div>
        <Button
          tone="quiet"
          icon={Plus}
          onClick={() => onChange({ ...attack, damage: [...attack.damage, damageDraft()] })}
        >
          Damage
        </Button>
        <IconButton icon={Trash2} label={`Remove attack ${number}`} onClick={onRemove} />
      </div>
    </fieldset>
  );
}
