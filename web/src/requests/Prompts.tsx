import { type ReactNode, useState } from "react";
import type { Encounter } from "../api/types";
import { useOpenOffers } from "../offers/open";
import type { Answered } from "../points/ExtraDieOffer";
import { ExtraDieOffer } from "../points/late";
import { checksOf } from "../rulings/concentration";
import { owns, useTable } from "../table/table";
import { awaitedIn } from "./awaited";
import { PromptList } from "./PromptList";
import { useRequests } from "./useRequests";

/** What the table waits for. It sits above the panels, so a phone shows it on every tab. */
export function Prompts({ fight }: { fight: Encounter | undefined }): ReactNode {
  const table = useTable();
  const requests = useRequests(table.campaign.id);
  const [ignored, setIgnored] = useState<string[]>([]);
  const [answered, setAnswered] = useState<Answered>();
  const awaited = awaitedIn(fight).filter((one) => owns(table, one));
  const checks = (fight?.combatants ?? []).filter((one) => owns(table, one)).flatMap(checksOf);
  // Rolling one would end the offers, and an answer may undo the damage that asks for it.
  const answering = useOpenOffers(fight).length > 0;
  const mine = checks.filter(({ key }) => !answering && !ignored.includes(key));
  // The same key can come again, for a new check.
  const stillOwed = ignored.filter((key) => checks.some((check) => check.key === key));
  if (stillOwed.length < ignored.length) setIgnored(stillOwed);

  return (
    <div aria-live="polite">
      {requests.length + awaited.length + mine.length > 0 && (
        <PromptList
          encounterId={fight?.id}
          requests={requests}
          awaited={awaited}
          checks={mine}
          onIgnore={({ key }) => setIgnored([...ignored, key])}
          onAnswered={setAnswered}
        />
      )}
      {answered && table.campaign.rules.points && !table.isGm && (
        <ExtraDieOffer key={answered.rollId} {...answered} />
      )}
    </div>
  );
}
