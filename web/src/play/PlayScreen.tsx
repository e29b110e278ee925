import { WifiOff } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useEncounter } from "../api/queries";
import { useRoller } from "../dice/roller";
import { FightPanel } from "../fight/FightPanel";
import { useLive } from "../live/useLive";
import { LogPanel } from "../log/LogPanel";
import type { Log } from "../log/store";
import { SheetPanel } from "../sheet/SheetPanel";
import { Announcer } from "./Announcer";
import { Dock, type Tab } from "./Dock";
import { TopBar } from "./TopBar";
import { useTable } from "./table";
import "./play.css";

const SeatRequests = lazy(() => import("../gm/SeatRequests"));

export function PlayScreen({ log }: { log: Log }): ReactNode {
  const { campaign, isGm } = useTable();
  const { offline } = useLive(campaign.id);
  const [tab, setTab] = useState<Tab>(isGm || campaign.currentEncounterId ? "fight" : "sheet");
  const [openedId, setOpenedId] = useState<string | null>(null);
  const [selectedId, setSelectedId] = useState<string | null>(null);
  const [pinnedId, setPinnedId] = useState<string | null>(null);
  const { setBoxedSkill } = useRoller();

  const encounterId = openedId ?? campaign.currentEncounterId ?? null;
  const { data: encounter, error } = useEncounter(encounterId);
  const combatants = encounter?.combatants ?? [];
  const selected = combatants.find(({ id }) => id === selectedId);
  const active = combatants.find(({ id }) => id === encounter?.activeId);

  function select(id: string | null): void {
    setSelectedId(id);
    if (isGm || id) setPinnedId(null);
  }

  return (
    <div className="play" data-tab={tab}>
      <div>
        <TopBar />
        <div role="status">
          {offline && (
            <p className="banner offline">
              <WifiOff /> Connection lost. Reconnecting, and then you'll catch up.
            </p>
          )}
        </div>
        <Suspense>{isGm && <SeatRequests />}</Suspense>
      </div>
      <main className="panels">
        <section className="panel" data-panel="sheet" aria-label="Sheet">
          <SheetPanel
            encounter={encounter ?? null}
            combatant={selected ?? (isGm ? active : undefined)}
            pinnedId={pinnedId}
            onPin={setPinnedId}
            onAdjust={(skill) => {
              setBoxedSkill({ ...skill });
              setTab("log");
            }}
          />
        </section>
        <section className="panel" data-panel="fight" aria-label="Fight">
          <FightPanel
            encounter={encounterId ? encounter : null}
            error={error}
            selected={selected}
            onSelect={select}
            onOpen={setOpenedId}
          />
        </section>
        <section className="panel" data-panel="log" aria-label="Log">
          <LogPanel log={log} />
        </section>
      </main>
      <Dock tab={tab} onTab={setTab} encounter={encounter ?? null} log={log} />
      <Announcer newest={log.entries[0]} />
    </div>
  );
}
