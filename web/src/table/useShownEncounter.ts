import { useState } from "react";
import type { Encounter } from "../api/types";
import { isUnderWay, useEncounter } from "./encounters";
import { useTable } from "./table";

interface Shown {
  /** Null when there is none, undefined while it loads. */
  encounter: Encounter | null | undefined;
  error: Error | null;
  /** The one under way, which isn't the one shown while the GM prepares another. */
  fight: Encounter | undefined;
  open: (encounterId: string | null) => void;
}

export function useShownEncounter(): Shown {
  const { campaign, isGm } = useTable();
  const [openedId, open] = useState<string | null>(null);
  const [foughtId, setFoughtId] = useState<string | null>(null);
  const { data: current } = useEncounter(campaign.currentEncounterId);
  const fight = current && isUnderWay(current) ? current : undefined;

  // The GM stays with a fight when it ends, so that undo can bring it back.
  if (isGm && fight && fight.id !== foughtId) {
    setFoughtId(fight.id);
    open(fight.id);
  }

  const id = openedId ?? campaign.currentEncounterId;
  const { data: encounter, error } = useEncounter(id);
  return { encounter: id ? encounter : null, error, fight, open };
}
