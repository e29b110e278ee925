import { Brain, ZapOff } from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "../fight/useCommands";
import { Button } from "../ui/Button";
import { useAction } from "../ui/useAction";
import { type Check, CONCENTRATION_SAVE } from "./checks";

export function CheckButton({ encounterId, check }: { encounterId: string; check: Check }): ReactNode {
  const { send } = useCommands(encounterId);
  const act = useAction();
  const { combatant, dc, failed } = check;

  function settle(): Promise<boolean> {
    return send(
      failed
        ? { type: "endConcentration", combatantId: combatant.id }
        : { type: "save", combatantIds: [combatant.id], save: CONCENTRATION_SAVE, dc },
    );
  }

  return (
    <Button tone="primary" icon={failed ? ZapOff : Brain} onClick={() => act(settle)}>
      <span className="clip">
        {failed ? `End ${combatant.name}'s concentration` : `Con save for ${combatant.name}, DC ${dc}`}
      </span>
    </Button>
  );
}
