import { type ReactNode, useEffect, useMemo } from "react";
import { Refusal } from "../api/client";
import { useCampaign } from "../api/queries";
import { RollerProvider } from "../dice/RollerProvider";
import { useLog } from "../log/store";
import { DeadEnd, LoadingPage } from "../ui/Page";
import { PlayScreen } from "./PlayScreen";
import { TableContext } from "./table";

export function PlayPage({ campaignId }: { campaignId: string }): ReactNode {
  const { data: campaign, error } = useCampaign(campaignId);
  const log = useLog(campaignId);
  const table = useMemo(() => campaign && { campaign, isGm: campaign.me.role === "gm" }, [campaign]);
  const name = campaign?.name;

  useEffect(() => {
    if (name) document.title = `${name} · Rollwright`;
    return () => {
      document.title = "Rollwright";
    };
  }, [name]);

  if (error instanceof Refusal && [401, 404].includes(error.problem.status)) {
    return (
      <DeadEnd title="You have no seat at this table">
        Sign in on the first page, or ask your GM for the invite link.
      </DeadEnd>
    );
  }
  if (!table || !log.data) {
    const failure = error ?? log.error;
    return failure ? <DeadEnd title="The table didn't load">{failure.message}</DeadEnd> : <LoadingPage />;
  }
  return (
    <TableContext value={table}>
      <RollerProvider>
        <PlayScreen log={log.data} />
      </RollerProvider>
    </TableContext>
  );
}
