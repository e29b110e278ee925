import { type ComponentProps, type ReactNode, useId } from "react";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  help?: string;
  /** Dice notation must not be "corrected" by a phone's keyboard. */
  notation?: boolean;
  onChange: (value: string) => void;
}

export const VERBATIM = { autoCapitalize: "off", autoCorrect: "off", spellCheck: false } as const;

export function Field({ label, help, notation, onChange, ...input }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        autoComplete="off"
        aria-describedby={help ? `${id}-help` : undefined}
        onChange={(event) => onChange(event.target.value)}
        {...(notation ? VERBATIM : {})}
        {...input}
      />
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}
