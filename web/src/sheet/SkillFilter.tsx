import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { VERBATIM } from "../ui/Field";

interface Props {
  value: string;
  onChange: (value: string) => void;
  onEnter: () => void;
}

/** It stays at the top of its list, and brings the list's start there, so that matches show above a keyboard. */
export function SkillFilter({ value, onChange, onEnter }: Props): ReactNode {
  return (
    <div className="skill-filter">
      <input
        type="search"
        aria-label="Filter skills"
        placeholder="Filter skills"
        autoComplete="off"
        {...VERBATIM}
        value={value}
        onChange={({ target }) => {
          flushSync(() => onChange(target.value));
          target.closest(".skills")?.scrollIntoView({ block: "start" });
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // Or the key would go on to submit the dialog that it opens.
          event.preventDefault();
          onEnter();
        }}
      />
    </div>
  );
}
