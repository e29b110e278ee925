import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, unwrap } from "../api/client";
import type { LogEntry } from "../api/types";

const PAGE = 50;

export interface Log {
  /** Newest first. */
  entries: LogEntry[];
  hasOlder: boolean;
}

function held(campaignId: string): LogEntry[] {
  return cache.getQueryData<Log>(["log", campaignId])?.entries ?? [];
}

function merged(first: LogEntry[], second: LogEntry[]): LogEntry[] {
  const bySeq = new Map([...second, ...first].map((entry) => [entry.seq, entry]));
  return [...bySeq.values()].sort((a, b) => b.seq - a.seq);
}

async function fetchPage(id: string, before?: number): Promise<Log> {
  const { entries } = await unwrap(
    api.GET("/api/campaigns/{id}/log", { params: { path: { id }, query: { before, limit: PAGE } } }),
  );
  return { entries, hasOlder: entries.length === PAGE };
}

export function useLog(campaignId: string): UseQueryResult<Log> {
  return useQuery({
    queryKey: ["log", campaignId],
    queryFn: async () => {
      const page = await fetchPage(campaignId);
      const arrivedMeanwhile = held(campaignId).filter(({ seq }) => seq > (page.entries[0]?.seq ?? 0));
      return { ...page, entries: merged(page.entries, arrivedMeanwhile) };
    },
    staleTime: Infinity,
    gcTime: 0,
    // Entries never change, and comparing them by position would copy every one on each roll.
    structuralSharing: false,
  });
}

export function newestSeq(campaignId: string): number {
  return held(campaignId)[0]?.seq ?? 0;
}

export function storeEntries(campaignId: string, entries: LogEntry[], hasOlder?: boolean): void {
  cache.setQueryData<Log>(
    ["log", campaignId],
    (log) => log && { entries: merged(log.entries, entries), hasOlder: hasOlder ?? log.hasOlder },
  );
}

export async function loadOlder(campaignId: string): Promise<void> {
  const page = await fetchPage(campaignId, held(campaignId).at(-1)?.seq);
  storeEntries(campaignId, page.entries, page.hasOlder);
}

export function reloadLog(campaignId: string): void {
  void cache.invalidateQueries({ queryKey: ["log", campaignId] });
}
