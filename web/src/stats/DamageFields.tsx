import type { ReactNode } from "react";
import { Field } from "../ui/Field";
import { DamageTypeField } from "./DamageTypeField";
import type { DamageDraft } from "./damageDraft";

interface Props {
  parts: DamageDraft[];
  onChange: (parts: DamageDraft[]) => void;
}

export function DamageFields({ parts, onChange }: Props): ReactNode {
  return parts.map((part, index) => (
    <div key={part.key} className="fields">
      <Field
        label={index === 0 ? "Damage" : "Extra damage"}
        placeholder="None"
        value={part.roll}
        onChange={(roll) => onChange(parts.with(index, { ...part, roll }))}
        notation
      />
      <DamageTypeField
        value={part.type}
        onChange={(type) => onChange(parts.with(index, { ...part, type }))}
      />
    </div>
  ));
}
