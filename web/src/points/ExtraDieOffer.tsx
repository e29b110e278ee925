import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCharacter } from "../api/queries";
import type { RollRequest } from "../api/types";
import { useSettled } from "../offers/useSettled";
import { useTable } from "../table/table";
import { Button, IconButton } from "../ui/Button";
import { useAction } from "../ui/useAction";
import { oneOf, pointsLeft } from "./left";
import { useExtraDie } from "./useExtraDie";
import "../offers/offers.css";
import "./points.css";

export interface Answered {
  request: RollRequest;
  rollId: string;
}

/** Offers a die on a roll that the GM asked for, in the place where it was asked. */
export function ExtraDieOffer({ request, rollId }: Answered): ReactNode {
  const { characterId: id, characterName: name, skill } = request;
  const resource = useTable().campaign.rules.points?.extraDie ?? "";
  const left = pointsLeft(useCharacter(id).data, resource);
  const { roll, add } = useExtraDie({ id, name });
  const act = useAction();
  // Each die makes a new entry, which can take another.
  const [offeredId, offer] = useState<string | undefined>(rollId);
  const open = left && roll && roll.id === offeredId ? [roll] : [];
  const [[shown], settled] = useSettled(open, open[0]?.id ?? "");

  async function spend(): Promise<void> {
    const entry = await add();
    if (entry) offer(entry.id);
  }

  if (!shown) return null;
  return (
    <fieldset className="offers extra-die" aria-label={`After ${skill}`} disabled={!settled}>
      <div className="offer">
        <Button tone="primary" onClick={() => act(spend)}>
          <span>{oneOf(resource)}</span>{" "}
          <small className="clip">
            A die on the {shown.total} · {left} left
          </small>
        </Button>
      </div>
      <IconButton icon={X} label="Let the roll stand" onClick={() => offer(undefined)} />
    </fieldset>
  );
}
