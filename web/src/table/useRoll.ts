import { once, type Reply } from "../api/client";
import type { LogEntry, Mode, Visibility } from "../api/types";
import { storeEntry } from "./log";
import { useRoller } from "./roller";
import { useTable } from "./table";

/** How the switches stand, as the body of any roll takes them. */
interface Manner {
  visibility: Visibility;
  mode: Mode | undefined;
  faces: number[] | undefined;
}

type Send = (headers: Record<string, string>, manner: Manner) => Reply<LogEntry>;

/** Makes a roll once, as the switches stand, and logs it. It gives null when the roll was called off. */
export function useRoll(): (send: Send) => Promise<LogEntry | null> {
  const { campaign } = useTable();
  const { withFaces, visibility, takeMode, setMode } = useRoller();
  return async (send) => {
    const mode = takeMode();
    let entry: LogEntry | null = null;
    try {
      entry = await withFaces((faces) => once((headers) => send(headers, { visibility, mode, faces })));
    } finally {
      if (!entry && mode) setMode(mode);
    }
    if (entry) storeEntry(campaign.id, entry);
    return entry;
  };
}
