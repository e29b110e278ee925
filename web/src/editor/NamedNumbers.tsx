import type { ReactNode } from "react";
import { Field } from "../ui/Field";
import { capitalised } from "../ui/text";

interface Props {
  noun: "save" | "score";
  placeholder?: string;
  typed: Record<string, string>;
  onChange: (typed: Record<string, string>) => void;
}

export function NamedNumbers({ noun, placeholder, typed, onChange }: Props): ReactNode {
  return (
    <div className="fields">
      {Object.entries(typed).map(([name, text]) => (
        <Field
          key={name}
          label={`${capitalised(name)} ${noun}`}
          placeholder={placeholder}
          value={text}
          onChange={(value) => onChange({ ...typed, [name]: value })}
        />
      ))}
    </div>
  );
}
