import { BookOpen, EyeOff, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Combatant } from "../api/types";
import { useCommands } from "../fight/useCommands";
import { IconButton } from "../ui/Button";
import "./secrecy.css";

interface Props {
  encounterId: string;
  combatant: Combatant;
  onEdit: () => void;
}

export default function Secrecy({ encounterId, combatant, onEdit }: Props): ReactNode {
  const { run } = useCommands(encounterId);
  const { id: combatantId, hidden, revealed, side } = combatant;
  return (
    <div className="secrecy">
      <IconButton
        icon={EyeOff}
        label="Hide from players"
        aria-pressed={hidden === true}
        onClick={() => run({ type: "setHidden", combatantId, hidden: !hidden })}
      />
      {side === "foe" && (
        <IconButton
          icon={BookOpen}
          label="Reveal its numbers"
          aria-pressed={revealed === true}
          onClick={() => run({ type: "setRevealed", combatantId, revealed: !revealed })}
        />
      )}
      <IconButton icon={Pencil} label="Edit stats" onClick={onEdit} />
    </div>
  );
}
