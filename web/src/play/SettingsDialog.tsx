import { lazy, type ReactNode, Suspense } from "react";
import { useSession } from "../api/queries";
import { Account } from "../home/Account";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { ThemeSwitch } from "../ui/ThemeSwitch";
import { useTable } from "./table";

const CampaignFiles = lazy(() => import("../transfer/CampaignFiles"));
const TableRules = lazy(() => import("../gm/TableRules"));

export default function SettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { isGm } = useTable();
  const { data: session, error } = useSession();
  return (
    <Dialog title="Settings" onClose={onClose}>
      <Suspense fallback={<Pending error={null} />}>
        {isGm && <TableRules />}
        {isGm && <CampaignFiles />}
      </Suspense>
      <section className="stack tight">
        <h3 className="eyebrow">Look on this device</h3>
        <ThemeSwitch />
      </section>
      <section className="stack tight">
        <h3 className="eyebrow">Your account</h3>
        {session ? <Account session={session} /> : <Pending error={error} />}
      </section>
    </Dialog>
  );
}
