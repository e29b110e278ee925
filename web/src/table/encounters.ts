import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { cache, fetchAgain } from "../api/cache";
import { api, byId, unwrap } from "../api/client";
import type { Encounter } from "../api/types";
import { fetchStatBlocks, type LeanEncounter, withStatBlocks } from "./statBlocks";

/** The highest version of each encounter since the connection was last made. */
const versions = new Map<string, number>();

/** A backup may have been restored meanwhile, and then a lower version is the true one. */
export function forgetVersions(): void {
  versions.clear();
}

/** Replies and live messages race, so the higher version wins. */
function isNewest({ id, version }: LeanEncounter): boolean {
  const wins = version >= (versions.get(id) ?? 0);
  if (wins) versions.set(id, version);
  return wins;
}

/** It is shown once its stat blocks are known. */
export async function storeEncounter(arrived: LeanEncounter): Promise<void> {
  if (!withStatBlocks(arrived)) await fetchStatBlocks(arrived);
  const [whole, queryKey] = [withStatBlocks(arrived), ["encounter", arrived.id]];
  if (!whole) void fetchAgain({ queryKey });
  else if (isNewest(whole)) cache.setQueryData(queryKey, whole);
}

async function fetchEncounter(id: string): Promise<Encounter | null> {
  const fetched = withStatBlocks(await unwrap(api.GET("/api/encounters/{id}", byId(id))));
  return fetched && isNewest(fetched) ? fetched : (cache.getQueryData(["encounter", id]) ?? fetched);
}

/** From the call for initiative until the end. */
export function isUnderWay(encounter: Pick<Encounter, "phase"> | null | undefined): boolean {
  return encounter?.phase === "rolling" || encounter?.phase === "running";
}

export function useEncounter(id: string | null): UseQueryResult<Encounter | null> {
  return useQuery<Encounter | null>({
    queryKey: ["encounter", id],
    queryFn: id ? () => fetchEncounter(id) : skipToken,
  });
}
