import { useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "../api/client";
import type { RollRequest } from "../api/types";

export function useRequests(campaignId: string): RollRequest[] {
  const { data } = useQuery({
    queryKey: ["requests", campaignId],
    queryFn: () => unwrap(api.GET("/api/campaigns/{id}/requests", byId(campaignId))),
  });
  return data?.requests ?? [];
}
