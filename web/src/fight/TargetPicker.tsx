import { type ReactNode, useState } from "react";
import type { Combatant, Side } from "../api/types";
import { Button } from "../ui/Button";

/** Beyond this many, names are quicker to type than to spot. */
const CROWD = 16;
const GROUPS: [Side, string][] = [
  ["foe", "All foes"],
  ["party", "All the party"],
];

interface Props {
  label: string;
  combatants: Combatant[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function TargetPicker({ label, combatants, chosen, onChange }: Props): ReactNode {
  const [search, setSearch] = useState("");
  const shown = combatants.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));

  function toggle(ids: string[]): void {
    const others = chosen.filter((id) => !ids.includes(id));
    onChange(ids.every((id) => chosen.includes(id)) ? others : [...others, ...ids]);
  }

  return (
    <fieldset className="row wrap">
      <legend>
        {label}
        {chosen.length > 0 && ` (${chosen.length})`}
      </legend>
      {combatants.length > CROWD && (
        <input
          aria-label="Find by name"
          placeholder="Find by name"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      <div className="row wrap targets">
        {shown.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            className="chip"
            aria-pressed={chosen.includes(id)}
            onClick={() => toggle([id])}
          >
            <span className="clip">{name}</span>
          </button>
        ))}
        {shown.length === 0 && (
          <small>{search ? "Nobody has that name." : "Nobody else is in the fight."}</small>
        )}
      </div>
      {GROUPS.map(([side, text]) => {
        const ids = shown.filter((one) => one.side === side).map(({ id }) => id);
        return (
          ids.length > 1 && (
            <Button key={side} tone="quiet" onClick={() => toggle(ids)}>
              {text}
            </Button>
          )
        );
      })}
    </fieldset>
  );
}
