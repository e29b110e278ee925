import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Encounter } from "../api/types";
import { owns, useTable } from "../play/table";
import type { Check } from "../rulings/checks";
import { awaitedIn } from "./awaited";
import { useRequests } from "./useRequests";

const PromptList = lazy(() => import("./PromptList"));

/** What the table waits for. It sits above the panels, so a phone shows it on every tab. */
export function Prompts({ fight, checks }: { fight: Encounter | undefined; checks: Check[] }): ReactNode {
  const table = useTable();
  const requests = useRequests(table.campaign.id);
  const [ignored, setIgnored] = useState<string[]>([]);
  const awaited = awaitedIn(fight).filter((one) => owns(table, one));
  const mine = checks.filter(({ key, combatant }) => owns(table, combatant) && !ignored.includes(key));
  return (
    <div aria-live="polite">
      <Suspense>
        {requests.length + awaited.length + mine.length > 0 && (
          <PromptList
            encounterId={fight?.id}
            requests={requests}
            awaited={awaited}
            checks={mine}
            onIgnore={({ key }) => setIgnored([...ignored, key])}
          />
        )}
      </Suspense>
    </div>
  );
}
