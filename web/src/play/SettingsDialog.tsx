import type { ReactNode } from "react";
import { useSession } from "../api/queries";
import { Account } from "../home/Account";
import { Bots } from "../tokens/Bots";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { onDemand } from "../ui/onDemand";
import { ThemeSwitch } from "../ui/ThemeSwitch";
import { useTable } from "./table";

const CampaignFiles = onDemand(() => import("../transfer/CampaignFiles"));
const TableRules = onDemand(
  () => import("../gm/TableRules"),
  () => <Pending error={null} />,
);

export default function SettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { isGm } = useTable();
  const { data: session, error } = useSession();
  return (
    <Dialog title="Settings" onClose={onClose}>
      {isGm && <TableRules />}
      {isGm && <CampaignFiles />}
      <section className="stack tight">
        <h3 className="eyebrow">Look on this device</h3>
        <ThemeSwitch />
      </section>
      <section className="stack tight">
        <h3 className="eyebrow">Your account</h3>
        {session ? <Account session={session} /> : <Pending error={error} />}
      </section>
      <Bots />
    </Dialog>
  );
}
