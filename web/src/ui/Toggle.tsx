import type { ReactNode } from "react";

interface Props {
  label: string;
  help?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Toggle({ label, help, checked, onChange }: Props): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      className="toggle"
      onClick={() => onChange(!checked)}
    >
      <span className="toggle-track" />
      <span>
        {label}
        {help && <small>{help}</small>}
      </span>
    </button>
  );
}
