import { Check, Dices, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Combatant } from "../api/types";
import { Button } from "../ui/Button";
import "./rowNotes.css";

interface Props {
  combatant: Combatant;
  /** Absent when the viewer can't roll for this combatant. */
  onDeathSave?: () => void;
}

/** A row's second line: death saves and effects. */
export function RowNotes({
  combatant: { name, status, deathSaves, effects },
  onDeathSave,
}: Props): ReactNode {
  if (status !== "dying" && effects.length === 0) return null;
  return (
    <div className="row-notes">
      {status === "dying" && (
        <div className="death-saves">
          <Pips kind="successes" count={deathSaves?.successes ?? 0} />
          <Pips kind="failures" count={deathSaves?.failures ?? 0} />
          {onDeathSave && (
            <Button icon={Dices} aria-label={`Death save for ${name}`} onClick={onDeathSave}>
              Death save
            </Button>
          )}
        </div>
      )}
      {effects.map((effect) => (
        <span key={effect.id} className="effect">
          <b>{effect.name}</b> {effect.details.join(" · ")}
        </span>
      ))}
    </div>
  );
}

function Pips({ kind, count }: { kind: "successes" | "failures"; count: number }): ReactNode {
  const Mark = kind === "successes" ? Check : X;
  return (
    <span
      className={`pips ${kind}`}
      role="img"
      aria-label={`${count} of 3 ${kind}`}
      title={`${count} of 3 ${kind}`}
    >
      {[1, 2, 3].map((pip) => (
        <span key={pip}>{pip <= count && <Mark />}</span>
      ))}
    </span>
  );
}
