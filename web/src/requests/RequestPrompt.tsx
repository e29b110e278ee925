import { Dices, Diff, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refresh } from "../api/cache";
import { api, byId, unwrap } from "../api/client";
import type { RollRequest } from "../api/types";
import { ModifierDialog } from "../dice/ModifierDialog";
import type { Answered } from "../points/ExtraDieOffer";
import { RequestFate } from "../points/late";
import { useTable } from "../table/table";
import { useRoll } from "../table/useRoll";
import { Button, IconButton } from "../ui/Button";
import { useAction } from "../ui/useAction";
import { useVibration } from "../ui/useVibration";

interface Props {
  request: RollRequest;
  onAnswered: (answered: Answered) => void;
}

export function RequestPrompt({ request, onAnswered }: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const sendRoll = useRoll();
  const act = useAction();
  const [modifying, setModifying] = useState(false);
  const { id, skill, skillId, characterName, expression, visibility } = request;
  useVibration(isGm ? undefined : id, "asked");
  const what = `${skill} for ${characterName}`;

  async function roll(situationalModifier?: number, fate?: boolean): Promise<boolean> {
    const entry = await sendRoll((headers, manner) =>
      api.POST("/api/requests/{id}/roll", {
        ...byId(id),
        headers,
        body: { ...manner, visibility, situationalModifier, fate },
      }),
    );
    if (!entry) return false;
    await refresh("requests");
    onAnswered({ request, rollId: entry.id });
    return true;
  }

  async function dismiss(): Promise<void> {
    await unwrap(api.DELETE("/api/requests/{id}", byId(id)));
    await refresh("requests");
  }

  return (
    <div className="prompt">
      <p className="prompt-text">
        <small>{isGm ? `Waiting for ${characterName}` : `The GM asks ${characterName}`}</small>
        <strong>{skill}</strong>
        {!isGm && (
          <small>
            {expression}
            {!skillId && " · not on your sheet"}
            {visibility !== "public" && ` · ${visibility}`}
          </small>
        )}
      </p>
      {campaign.rules.asksModifier && (
        <IconButton icon={Diff} label={`Add a modifier to ${what}`} onClick={() => setModifying(true)} />
      )}
      {campaign.rules.points && !isGm && (
        <RequestFate request={request} onRoll={() => roll(undefined, true)} />
      )}
      <Button
        tone={isGm ? undefined : "primary"}
        icon={Dices}
        aria-label={`Roll ${what}`}
        onClick={() => act(() => roll())}
      >
        Roll
      </Button>
      <IconButton icon={X} label={`${isGm ? "Withdraw" : "Decline"} ${what}`} onClick={() => act(dismiss)} />
      {modifying && (
        <ModifierDialog
          skill={{ id: skillId, name: skill, expression }}
          onRoll={roll}
          onClose={() => setModifying(false)}
        />
      )}
    </div>
  );
}
