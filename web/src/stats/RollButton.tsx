import type { ReactNode } from "react";
import { api, byId, once } from "../api/client";
import { useRoller } from "../dice/roller";
import { storeEntries } from "../log/store";
import { useTable } from "../play/table";
import { toast } from "../ui/Toasts";
import { useAction } from "../ui/useAction";

interface Props {
  expression: string;
  /** It goes in the log, so it leaves out the creature's name, which may be a secret. */
  label: string;
  children?: string;
}

export function RollButton({ expression, label, children = expression }: Props): ReactNode {
  const { campaign } = useTable();
  const { visibility, withFaces } = useRoller();
  const act = useAction();

  async function roll(): Promise<void> {
    const entry = await withFaces((faces) =>
      once((headers) =>
        api.POST("/api/campaigns/{id}/rolls", {
          ...byId(campaign.id),
          headers,
          body: { expression, label, visibility, faces },
        }),
      ),
    );
    if (!entry) return;
    storeEntries(campaign.id, [entry]);
    // A dialog covers the log.
    if (entry.kind === "roll" && document.querySelector("dialog[open]")) toast(`${label}: ${entry.total}`);
  }

  return (
    <button
      type="button"
      className="dice-link"
      aria-label={`${label}: roll ${children}`}
      onClick={() => act(roll)}
    >
      {children}
    </button>
  );
}
