import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import type { Encounter } from "../api/types";
import { useCommands } from "../fight/useCommands";
import { Button } from "../ui/Button";
import "./tools.css";

export default function EndFight({ encounter }: { encounter: Encounter }): ReactNode {
  const { run } = useCommands(encounter.id);
  const foes = encounter.combatants.filter(({ side }) => side === "foe");
  const won = foes.length > 0 && foes.every(({ health }) => health === "down");
  return (
    <div className="end-fight" data-won={won}>
      <strong role="status">{won && "No foe is left standing."}</strong>
      <Button tone={won ? "primary" : "quiet"} icon={Flag} onClick={() => run({ type: "end" })}>
        End fight
      </Button>
    </div>
  );
}
