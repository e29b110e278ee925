import { Flag } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Encounter } from "../api/types";
import { useCommands } from "../fight/useCommands";
import { Button } from "../ui/Button";
import { ConfirmDialog } from "../ui/ConfirmDialog";

export default function EndFight({ encounter }: { encounter: Encounter }): ReactNode {
  const { send } = useCommands(encounter.id);
  const [confirming, setConfirming] = useState(false);
  return (
    <div className="actions">
      <Button tone="quiet" icon={Flag} onClick={() => setConfirming(true)}>
        End fight
      </Button>
      {confirming && (
        <ConfirmDialog
          title={`End ${encounter.name}?`}
          action="End it"
          onConfirm={() => send({ type: "end" })}
          onClose={() => setConfirming(false)}
        >
          Characters carry their wounds into the next fight.
        </ConfirmDialog>
      )}
    </div>
  );
}
