import { HeartCrack, HeartPulse } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Combatant } from "../api/types";
import { DamageTypeField } from "../stats/DamageTypeField";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { requiredNumber } from "../ui/numbers";
import { useCommands } from "./useCommands";

interface Props {
  encounterId: string;
  combatant: Combatant;
  onClose: () => void;
}

export function HitPointsDialog({ encounterId, combatant, onClose }: Props): ReactNode {
  const { send } = useCommands(encounterId);
  const [amount, setAmount] = useState("");
  const [damageType, setDamageType] = useState("");

  async function apply(button: string): Promise<void> {
    const change = { combatantIds: [combatant.id], amount: requiredNumber("The amount", amount) };
    const done = await send(
      button === "heal"
        ? { type: "heal", ...change }
        : { type: "damage", ...change, damageType: damageType.trim() || undefined },
    );
    if (done) onClose();
  }

  return (
    <Dialog title={combatant.name} onClose={onClose}>
      <Form
        onSubmit={apply}
        actions={
          <>
            <Button type="submit" value="damage" tone="primary" className="grow" icon={HeartCrack}>
              Damage
            </Button>
            <Button type="submit" value="heal" className="grow" icon={HeartPulse}>
              Heal
            </Button>
          </>
        }
      >
        <Field
          label="Amount"
          help={combatant.hp == null ? undefined : `Now at ${combatant.hp} of ${combatant.maxHp} hit points.`}
          className="big"
          inputMode="numeric"
          value={amount}
          onChange={setAmount}
          data-autofocus
        />
        <DamageTypeField value={damageType} onChange={setDamageType} />
      </Form>
    </Dialog>
  );
}
