import { QueryClient } from "@tanstack/react-query";
import { Refusal } from "./client";
import type { Encounter, Topic } from "./types";

export const cache = new QueryClient({
  defaultOptions: {
    // A home network without internet can report itself as offline.
    queries: {
      networkMode: "always",
      refetchOnWindowFocus: false,
      retry: (failures, error) => !(error instanceof Refusal) && failures < 2,
    },
    mutations: { networkMode: "always" },
  },
});

/** Query keys begin with the live topic that makes them stale. */
export function refresh(topic: Topic | "session"): Promise<void> {
  return cache.invalidateQueries({ queryKey: [topic] });
}

/** Replies and live messages race, so the higher version wins. */
export function newerEncounter(arrived: Encounter): Encounter {
  const held = cache.getQueryData<Encounter | null>(["encounter", arrived.id]);
  return held && held.version > arrived.version ? held : arrived;
}

export function storeEncounter(encounter: Encounter): void {
  cache.setQueryData(["encounter", encounter.id], newerEncounter(encounter));
}
