import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { refresh } from "../api/cache";
import { api, unwrap } from "../api/client";
import type { ImportReport } from "../api/types";
import { upload } from "../transfer/upload";
import { findCreatures } from "./queries";

const OTHERWISE = "Or get the monsters file on another device, and bring it in with Import.";

interface Srd {
  job: UseMutationResult<{ report: ImportReport; credit: string | null | undefined }, Error, void>;
  /** How much has gone on to the server, or null while it is still coming in. */
  sent: number | null;
}

async function download(url: string): Promise<Blob> {
  const { host } = new URL(url);
  function unreachable(): never {
    throw new Error(`This browser can't reach ${host}. Connect to the internet and try again. ${OTHERWISE}`);
  }
  const reply = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer" }).catch(unreachable);
  if (!reply.ok)
    throw new Error(`${host} answered with error ${reply.status}. Try again later. ${OTHERWISE}`);
  return reply.blob().catch(unreachable);
}

/** The browser does the download, because the server never connects outward. */
export function useSrd(campaignId: string): Srd {
  const [sent, setSent] = useState<number | null>(null);
  const job = useMutation({
    mutationFn: async () => {
      setSent(null);
      const file = await download((await unwrap(api.GET("/api/srd"))).url);
      setSent(0);
      const report = await upload<ImportReport>(`/api/campaigns/${campaignId}/import`, file, setSent);
      const [[first]] = await Promise.all([findCreatures(campaignId, { limit: 1 }), refresh("creatures")]);
      return { report, credit: first?.stats.profile?.credit };
    },
  });
  return { job, sent };
}
