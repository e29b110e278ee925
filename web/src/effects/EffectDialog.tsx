import { Sparkles, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Combatant, Encounter } from "../api/types";
import { DamageTypeField } from "../stats/DamageTypeField";
import { effectText, stillHere } from "../table/combatants";
import { controls, useTable } from "../table/table";
import { useCommands } from "../table/useCommands";
import { TargetPicker } from "../targets/TargetPicker";
import { Button, IconButton } from "../ui/Button";
import { binder } from "../ui/binder";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { onDemand } from "../ui/onDemand";
import { SelectField } from "../ui/SelectField";
import { Toggle } from "../ui/Toggle";
import { capitalised } from "../ui/text";
import { unlessTouch } from "../ui/unlessTouch";
import { Duration } from "./Duration";
import { BLANK, EDGES, type EffectDraft, effectCommand } from "./draft";
import "./effects.css";

const MoreFields = onDemand(() => import("./MoreFields"));

const TICKS = [
  { value: "damage", label: "Damage" },
  { value: "heal", label: "Healing" },
] as const;

interface Props {
  encounter: Encounter;
  combatant: Combatant;
  /** Who is most likely casting it. */
  actor: Combatant | undefined;
  onClose: () => void;
}

export default function EffectDialog({ encounter, combatant, actor, onClose }: Props): ReactNode {
  const table = useTable();
  const { rules, me } = table.campaign;
  const { send, run } = useCommands(encounter.id);
  const [draft, setDraft] = useState(BLANK);
  const [wantsMore, setWantsMore] = useState(false);
  const change = (part: Partial<EffectDraft>): void => setDraft({ ...draft, ...part });
  const typed = draft.name.trim().toLowerCase();
  const bound = binder(draft, change);

  async function add(): Promise<void> {
    const alsoIds = stillHere(encounter, draft.alsoIds);
    if (await send(effectCommand(combatant.id, { ...draft, alsoIds }, rules.defenseLabel))) onClose();
  }

  return (
    <Dialog title={`Effects on ${combatant.name}`} wide onClose={onClose}>
      {combatant.effects.length > 0 && (
        <ul className="ruled card borne">
          {combatant.effects.map((effect) => (
            <li key={effect.id}>
              <span className="grow">
                <strong>{effect.name}</strong> <small>{effectText(effect)}</small>
              </span>
              {(controls(table, combatant) || effect.addedBy === me.id) && (
                <IconButton
                  icon={Trash2}
                  label={`Remove ${effect.name}`}
                  onClick={() =>
                    run({ type: "removeEffect", combatantId: combatant.id, effectId: effect.id })
                  }
                />
              )}
            </li>
          ))}
        </ul>
      )}
      <Form
        onSubmit={add}
        actions={
          <Button type="submit" tone="primary" icon={Sparkles}>
            Add effect
          </Button>
        }
      >
        <Field
          label="Effect"
          placeholder={rules.conditions.length > 0 ? "Any name, or a condition below" : "Any name"}
          required
          data-autofocus={unlessTouch()}
          {...bound("name")}
        />
        {rules.conditions.length > 0 && (
          <fieldset className="row wrap effect-choices conditions" aria-label="Conditions">
            {rules.conditions.map(capitalised).map((name) => (
              <button
                key={name}
                type="button"
                className="chip"
                aria-pressed={name.toLowerCase() === typed}
                onClick={() => change({ name })}
              >
                {name}
              </button>
            ))}
          </fieldset>
        )}
        <Duration encounter={encounter} bearer={combatant} span={draft} onChange={change} />
        <div className="row wrap switches">
          {rules.mechanics.includes("concentration") && (
            <Toggle
              label="Concentration"
              checked={draft.sourceId !== ""}
              onChange={(on) => change({ sourceId: on ? (actor ?? combatant).id : "" })}
            />
          )}
          <Toggle
            label="Stacks with itself"
            checked={draft.stacks}
            onChange={(stacks) => change({ stacks })}
          />
        </div>
        {draft.sourceId && (
          <SelectField
            label="Who concentrates"
            options={encounter.combatants.map(({ id, name }) => ({ value: id, label: name }))}
            value={draft.sourceId}
            onChange={(sourceId) => change({ sourceId })}
          />
        )}
        <div>
          <details onToggle={() => setWantsMore(true)}>
            <summary>
              A save ends it, {rules.mechanics.includes("advantage") && "advantage, "}resistance…
            </summary>
            {wantsMore && <MoreFields onChange={(more) => change({ more })} />}
          </details>
          <details>
            <summary>Bonuses and penalties</summary>
            <div className="fields">
              <Field label="Attack" placeholder="+2, 1d4" notation {...bound("attack")} />
              <Field label="Damage" placeholder="0" notation {...bound("damage")} />
              <Field label={rules.defenseLabel} placeholder="0" {...bound("defense")} />
              <Field label="Saves" placeholder="0" notation {...bound("save")} />
              <Field label="Skills" placeholder="0" notation {...bound("skill")} />
            </div>
          </details>
          <details>
            <summary>Damage or healing each turn</summary>
            <div className="fields roomy">
              <SelectField
                label="Each turn"
                options={TICKS}
                value={draft.tick}
                onChange={(tick) => change({ tick })}
              />
              <Field label="Amount" placeholder="Number or dice" notation {...bound("tickAmount")} />
              <SelectField
                label="When in the turn"
                options={EDGES}
                value={draft.tickEdge}
                onChange={(tickEdge) => change({ tickEdge })}
              />
              {draft.tick === "damage" && <DamageTypeField {...bound("tickType")} />}
            </div>
          </details>
          <details>
            <summary>Others too</summary>
            <TargetPicker
              label="The same effect on"
              combatants={encounter.combatants.filter((one) => one !== combatant)}
              chosen={draft.alsoIds}
              onChange={(alsoIds) => change({ alsoIds })}
            />
          </details>
        </div>
      </Form>
    </Dialog>
  );
}
