import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCharacter } from "../api/queries";
import type { RollRequest } from "../api/types";
import { useTable } from "../table/table";
import { IconButton } from "../ui/Button";
import { FateDialog } from "./FateDialog";
import { oneOf, pointsLeft } from "./left";

interface Props {
  request: RollRequest;
  onRoll: () => Promise<boolean>;
}

/** Offers to double a roll that the GM asked for. */
export function RequestFate({ request, onRoll }: Props): ReactNode {
  const { characterId, skillId: id, skill: name, expression } = request;
  const resource = useTable().campaign.rules.points?.doubling ?? "";
  const left = pointsLeft(useCharacter(characterId).data, resource);
  const [open, setOpen] = useState(false);
  if (!left) return null;
  return (
    <>
      <IconButton
        icon={Sparkles}
        label={`Spend a ${oneOf(resource)} on ${name}`}
        onClick={() => setOpen(true)}
      />
      {open && (
        <FateDialog
          skills={[{ id, name, expression }]}
          left={left}
          onRoll={onRoll}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
