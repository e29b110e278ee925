import { type ReactNode, useState } from "react";
import type { Combatant } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { optionalNumber, textOf } from "../ui/numbers";
import { useCommands } from "./useCommands";

interface Props {
  encounterId: string;
  combatant: Combatant;
  onClose: () => void;
}

export default function ParryDialog({ encounterId, combatant, onClose }: Props): ReactNode {
  const { send } = useCommands(encounterId);
  const [text, setText] = useState(textOf(combatant.parry));

  async function submit(): Promise<void> {
    await send({
      type: "setParry",
      combatantId: combatant.id,
      amount: optionalNumber("The parry", text) ?? 0,
    });
    onClose();
  }

  return (
    <Dialog title={`${combatant.name} parries`} onClose={onClose}>
      <Form
        onSubmit={submit}
        actions={
          <Button type="submit" tone="primary">
            Set parry
          </Button>
        }
      >
        <Field
          label="Amount"
          help="Moves from attack to defense until you set it again."
          className="big"
          inputMode="numeric"
          placeholder="0"
          value={text}
          onChange={setText}
          data-autofocus
        />
      </Form>
    </Dialog>
  );
}
