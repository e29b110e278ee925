import type { ReactNode } from "react";
import type { Combatant, Encounter } from "../api/types";
import { Field } from "../ui/Field";
import { SelectField } from "../ui/SelectField";
import { EDGES, type EffectDraft } from "./draft";

type Span = Pick<EffectDraft, "clockId" | "edge" | "turns">;

interface Props {
  encounter: Encounter;
  bearer: Combatant;
  span: Span;
  onChange: (span: Partial<Span>) => void;
}

function presets(bearer: Combatant, active: Combatant | undefined): [string, Span][] {
  const owners = active && active !== bearer ? [active, bearer] : [bearer];
  return [
    ["Until removed", { clockId: "", edge: "start", turns: "1" }],
    ["10 rounds", { clockId: (active ?? bearer).id, edge: "start", turns: "10" }],
    ...owners.flatMap(({ id, name }) =>
      EDGES.map(({ value, label }): [string, Span] => [
        `${label} of ${name}'s next turn`,
        { clockId: id, edge: value, turns: "1" },
      ]),
    ),
  ];
}

export function Duration({ encounter, bearer, span, onChange }: Props): ReactNode {
  const { combatants, activeId } = encounter;
  const active = combatants.find(({ id }) => id === activeId);
  return (
    <>
      <fieldset className="row wrap effect-choices durations">
        <legend>How long</legend>
        {presets(bearer, active).map(([label, preset]) => (
          <button
            key={`${preset.clockId} ${label}`}
            type="button"
            className="chip"
            aria-pressed={
              preset.clockId === span.clockId && preset.edge === span.edge && preset.turns === span.turns
            }
            onClick={() => onChange(preset)}
          >
            {label}
          </button>
        ))}
      </fieldset>
      {span.clockId && (
        <div className="fields">
          <Field
            label="Turns"
            inputMode="numeric"
            value={span.turns}
            onChange={(turns) => onChange({ turns })}
          />
          <SelectField
            label="Whose turns"
            options={combatants.map(({ id, name }) => ({ value: id, label: name }))}
            value={span.clockId}
            onChange={(clockId) => onChange({ clockId })}
          />
          <SelectField
            label="Ends at"
            options={EDGES}
            value={span.edge}
            onChange={(edge) => onChange({ edge })}
          />
        </div>
      )}
    </>
  );
}
