import { refresh } from "../api/cache";
import { api, byId, once } from "../api/client";
import type { Character, LogEntry, RollEntry } from "../api/types";
import { storeEntry, useLog } from "../table/log";
import { useRoller } from "../table/roller";
import { useTable } from "../table/table";

/** The character's latest roll, until whoever made it has done something else. */
function addableRoll(entries: LogEntry[], characterName: string): RollEntry | undefined {
  const place = entries.findIndex(
    (entry) => "characterName" in entry && entry.characterName === characterName,
  );
  const roll = entries[place];
  if (roll?.kind !== "roll" || roll.visibility === "blind") return undefined;
  const movedOn = entries
    .slice(0, place)
    .some((entry) => "events" in entry && entry.actor.id === roll.actor.id);
  return movedOn ? undefined : roll;
}

interface ExtraDie {
  roll: RollEntry | undefined;
  /** Spends the point. It gives the new entry, or null when the die was called off. */
  add: () => Promise<LogEntry | null>;
}

export function useExtraDie({ id, name }: Pick<Character, "id" | "name">): ExtraDie {
  const { campaign } = useTable();
  const { withFaces } = useRoller();
  const roll = addableRoll(useLog(campaign.id).data?.entries ?? [], name);

  async function add(): Promise<LogEntry | null> {
    if (!roll) return null;
    const entry = await withFaces((faces) =>
      once((headers) =>
        api.POST("/api/characters/{id}/extra-die", {
          ...byId(id),
          headers,
          body: { rollId: roll.id, faces },
        }),
      ),
    );
    if (!entry) return null;
    storeEntry(campaign.id, entry);
    await refresh("characters");
    return entry;
  }

  return { roll, add };
}
