import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import type { Encounter } from "../api/types";
import { useCommands } from "../fight/useCommands";
import { Button } from "../ui/Button";

export default function EndFight({ encounter }: { encounter: Encounter }): ReactNode {
  const { run } = useCommands(encounter.id);
  return (
    <div className="actions">
      <Button tone="quiet" icon={Flag} onClick={() => run({ type: "end" })}>
        End fight
      </Button>
    </div>
  );
}
