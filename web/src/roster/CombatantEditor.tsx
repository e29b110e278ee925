import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Combatant, Encounter } from "../api/types";
import { changedStats, draftOf } from "../editor/draft";
import { StatsFields } from "../editor/StatsFields";
import { splitName } from "../order/copies";
import { statsOf } from "../table/combatants";
import { useTable } from "../table/table";
import { useCommands } from "../table/useCommands";
import { Button } from "../ui/Button";
import { counted } from "../ui/counted";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { toastFailure } from "../ui/Toasts";
import { Toggle } from "../ui/Toggle";
import { unlessTouch } from "../ui/unlessTouch";
import { SideSwitch } from "./SideSwitch";

interface Props {
  encounter: Encounter;
  combatant: Combatant;
  onClose: () => void;
}

/** The others of its name whose numbers are still the same as its own. */
function copiesOf(encounter: Encounter, combatant: Combatant): Combatant[] {
  const likeness = (one: Combatant): string =>
    JSON.stringify([splitName(one.name).stem, one.side, one.characterId, statsOf(encounter, one)]);
  return encounter.combatants.filter(
    (one) => one.id !== combatant.id && likeness(one) === likeness(combatant),
  );
}

export default function CombatantEditor({ encounter, combatant, onClose }: Props): ReactNode {
  const { rules } = useTable().campaign;
  const { send } = useCommands(encounter.id);
  const [opened] = useState(() => draftOf(statsOf(encounter, combatant) ?? {}, rules));
  const [stats, setStats] = useState(opened);
  const [name, setName] = useState(combatant.name);
  const [side, setSide] = useState(combatant.side);
  const [copies] = useState(() => copiesOf(encounter, combatant));
  // Copies that were added by name alone are all waiting for the same numbers.
  const [withCopies, setWithCopies] = useState(opened.maxHp === "" && opened.attacks.length === 0);
  const combatantId = combatant.id;

  async function save(): Promise<void> {
    const changes = changedStats(opened, stats);
    const own = { type: "editCombatant", combatantId, name, side, stats: changes } as const;
    const others = (changes && withCopies ? copies : []).map(
      ({ id }) => ({ type: "editCombatant", combatantId: id, stats: changes }) as const,
    );
    await send(others.length > 0 ? { type: "batch", commands: [own, ...others] } : own);
    onClose();
  }

  return (
    <Dialog title={`Edit ${combatant.name}`} wide onClose={onClose}>
      <Form
        onSubmit={save}
        actions={
          <>
            <Button
              tone="danger"
              className="apart"
              icon={Trash2}
              onClick={() => send({ type: "removeCombatant", combatantId }).then(onClose, toastFailure)}
            >
              Remove from fight
            </Button>
            {copies.length > 0 && (
              <Toggle
                label={`Same numbers for ${counted(copies.length, "other")}`}
                checked={withCopies}
                onChange={setWithCopies}
              />
            )}
            <Button type="submit" tone="primary">
              Save
            </Button>
          </>
        }
      >
        <StatsFields draft={stats} onChange={setStats}>
          <div className="row bottom">
            <Field label="Name" value={name} onChange={setName} required data-autofocus={unlessTouch()} />
            <SideSwitch side={side} onChange={setSide} />
          </div>
        </StatsFields>
      </Form>
    </Dialog>
  );
}
