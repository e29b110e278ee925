import type { ReactNode } from "react";
import { DamageTypeField } from "../stats/DamageTypeField";
import { Field } from "../ui/Field";
import type { Extras } from "./aim";

export default function ExtrasFields({
  extras,
  onChange,
}: {
  extras: Extras;
  onChange: (extras: Extras) => void;
}): ReactNode {
  return (
    <div className="fields">
      <Field
        label="Attack bonus"
        placeholder="+2, 1d4"
        value={extras.bonus}
        onChange={(bonus) => onChange({ ...extras, bonus })}
        notation
        autoFocus
      />
      <Field
        label="Extra damage"
        placeholder="None"
        value={extras.roll}
        onChange={(roll) => onChange({ ...extras, roll })}
        notation
      />
      <DamageTypeField value={extras.type} onChange={(type) => onChange({ ...extras, type })} />
    </div>
  );
}
