import type { ReactNode } from "react";
import type { Mode } from "../api/types";
import { Segmented } from "../ui/Segmented";

const MODES = [
  { value: "disadvantage", label: "Disadv.", hint: "Disadvantage on the next roll" },
  { value: "normal", label: "Normal" },
  { value: "advantage", label: "Adv.", hint: "Advantage on the next roll" },
] as const;

interface Props {
  label: string;
  mode: Mode | undefined;
  onChange: (mode: Mode | undefined) => void;
}

export function ModeSwitch({ label, mode, onChange }: Props): ReactNode {
  return (
    <Segmented
      label={label}
      options={MODES}
      value={mode ?? "normal"}
      onChange={(chosen) => onChange(chosen === "normal" ? undefined : chosen)}
    />
  );
}
