import { Dices } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { Encounter } from "../api/types";
import { useTable } from "../play/table";
import { DamageTypeField } from "../stats/DamageTypeField";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { requiredNumber } from "../ui/numbers";
import { Toggle } from "../ui/Toggle";
import { useCommands } from "./useCommands";

interface Props {
  encounter: Encounter;
  onClose: () => void;
}

export default function SaveDialog({ encounter, onClose }: Props): ReactNode {
  const { rules } = useTable().campaign;
  const { send } = useCommands(encounter.id);
  const savesId = useId();
  const [chosen, setChosen] = useState<string[]>([]);
  const [save, setSave] = useState("");
  const [dc, setDc] = useState("");
  const [roll, setRoll] = useState("");
  const [type, setType] = useState("");
  const [halves, setHalves] = useState(true);

  async function submit(): Promise<void> {
    const combatantIds = encounter.combatants.map(({ id }) => id).filter((id) => chosen.includes(id));
    if (combatantIds.length === 0) throw new Error("Choose who has to save.");
    const damage = roll.trim() === "" ? undefined : { roll, type: type.trim() || undefined };
    const onSuccess = halves ? "half" : "none";
    if (
      await send({
        type: "save",
        combatantIds,
        save,
        dc: requiredNumber("The difficulty", dc),
        damage,
        onSuccess,
      })
    )
      onClose();
  }

  return (
    <Dialog title="Call for a save" onClose={onClose}>
      <Form
        onSubmit={submit}
        actions={
          <Button type="submit" tone="primary" icon={Dices}>
            Roll saves
          </Button>
        }
      >
        <fieldset className="row wrap">
          <legend>Who saves</legend>
          {encounter.combatants.map(({ id, name }) => (
            <button
              key={id}
              type="button"
              className="chip"
              aria-pressed={chosen.includes(id)}
              onClick={() =>
                setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id])
              }
            >
              <span className="clip">{name}</span>
            </button>
          ))}
        </fieldset>
        <div className="fields">
          <Field
            label="Save"
            placeholder={rules.saves.join(", ")}
            list={savesId}
            value={save}
            onChange={setSave}
            notation
            required
          />
          <Field label="Difficulty" inputMode="numeric" value={dc} onChange={setDc} required />
        </div>
        <datalist id={savesId}>
          {rules.saves.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <div className="fields">
          <Field label="Damage" placeholder="Optional" value={roll} onChange={setRoll} notation />
          <DamageTypeField value={type} onChange={setType} />
        </div>
        {roll.trim() !== "" && (
          <Toggle label="Half damage on a success" checked={halves} onChange={setHalves} />
        )}
      </Form>
    </Dialog>
  );
}
