import { Plus, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Character, Skill } from "../api/types";
import { useTable } from "../table/table";
import { useAction } from "../ui/useAction";
import { FateDialog } from "./FateDialog";
import { oneOf, pointsLeft } from "./left";
import { useExtraDie } from "./useExtraDie";
import "./points.css";

interface Props {
  character: Character;
  /** Gives false when the roll was called off. */
  onFateRoll: (skill: Skill) => Promise<boolean>;
}

/** A button for the point that doubles a roll to come, and one for the point that adds a die to the last. */
export function PointsBar({ character, onFateRoll }: Props): ReactNode {
  const { rules } = useTable().campaign;
  const { roll, add } = useExtraDie(character);
  const act = useAction();
  const [fating, setFating] = useState(false);
  const { doubling = "", extraDie = "" } = rules.points ?? {};
  const [fateLeft, diceLeft] = [pointsLeft(character, doubling), pointsLeft(character, extraDie)];

  if (fateLeft === undefined && diceLeft === undefined) return null;
  return (
    <>
      <fieldset className="points-bar" aria-label="Points">
        {fateLeft !== undefined && (
          <button
            type="button"
            disabled={fateLeft === 0 || character.skills.length === 0}
            onClick={() => setFating(true)}
          >
            <strong>
              <Sparkles /> {oneOf(doubling)}
            </strong>{" "}
            <small className="clip">{fateLeft} left · before a roll</small>
          </button>
        )}
        {diceLeft !== undefined && (
          <button type="button" disabled={diceLeft === 0 || !roll} onClick={() => act(add)}>
            <strong>
              <Plus /> {oneOf(extraDie)}
            </strong>{" "}
            <small className="clip">
              {diceLeft} left · {roll && diceLeft > 0 ? `a die on the ${roll.total}` : "after a roll"}
            </small>
          </button>
        )}
      </fieldset>
      {fating && (
        <FateDialog
          skills={character.skills}
          left={fateLeft ?? 0}
          onRoll={onFateRoll}
          onClose={() => setFating(false)}
        />
      )}
    </>
  );
}
