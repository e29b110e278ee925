import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "../api/client";
import type { paths } from "../api/schema";
import type { BestiaryIndex, Creature } from "../api/types";

export type Search = NonNullable<paths["/api/campaigns/{id}/creatures"]["get"]["parameters"]["query"]>;

export async function findCreatures(id: string, query: Search, signal?: AbortSignal): Promise<Creature[]> {
  return (await unwrap(api.GET("/api/campaigns/{id}/creatures", { params: { path: { id }, query }, signal })))
    .creatures;
}

export function useCreatures(campaignId: string, query: Search, enabled = true): UseQueryResult<Creature[]> {
  return useQuery({
    queryKey: ["creatures", campaignId, query],
    queryFn: ({ signal }) => findCreatures(campaignId, query, signal),
    placeholderData: keepPreviousData,
    enabled,
  });
}

export function useBestiaryIndex(campaignId: string): UseQueryResult<BestiaryIndex> {
  return useQuery({
    queryKey: ["creatures", campaignId, "index"],
    queryFn: () => unwrap(api.GET("/api/campaigns/{id}/bestiary", byId(campaignId))),
  });
}
