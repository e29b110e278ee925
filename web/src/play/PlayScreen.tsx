import { WifiOff } from "lucide-react";
import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import { useRoller } from "../dice/roller";
import { FightPanel } from "../fight/FightPanel";
import { useLive } from "../live/useLive";
import { fatesOf } from "../log/fates";
import { LogPanel } from "../log/LogPanel";
import type { Log } from "../log/store";
import { Prompts } from "../requests/Prompts";
import { CONCENTRATION_SAVE, openChecks } from "../rulings/checks";
import { SheetPanel } from "../sheet/SheetPanel";
import { Announcer } from "./Announcer";
import { Dock, type Tab } from "./Dock";
import { TopBar } from "./TopBar";
import { useTable } from "./table";
import { useShownEncounter } from "./useShownEncounter";
import "./play.css";

const GmTools = lazy(() => import("../gm/GmTools"));
const Muster = lazy(() => import("../gm/Muster"));
const SeatRequests = lazy(() => import("../gm/SeatRequests"));

export function PlayScreen({ log }: { log: Log }): ReactNode {
  const { campaign, isGm } = useTable();
  const { offline } = useLive(campaign.id);
  const [tab, setTab] = useState<Tab>(isGm || campaign.currentEncounterId ? "fight" : "sheet");
  const [selectedId, setSelectedId] = useState<string | null>(null);
  const [pinnedId, setPinnedId] = useState<string | null>(null);
  const { setBoxedSkill } = useRoller();

  const { encounter, error, fight, open } = useShownEncounter();
  const fates = useMemo(() => fatesOf(log.entries), [log.entries]);
  const checks =
    fight && campaign.rules.saves.includes(CONCENTRATION_SAVE) ? openChecks(fight, log.entries, fates) : [];
  const mustering = isGm && (encounter?.phase === "rolling" || (encounter?.phase === "preparing" && !fight));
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
        <TopBar>
          <Suspense>{isGm && <GmTools encounter={encounter} fighting={fight !== undefined} />}</Suspense>
        </TopBar>
        <div role="status">
          {offline && (
            <p className="banner offline">
              <WifiOff /> Connection lost. Reconnecting, and then you'll catch up.
            </p>
          )}
        </div>
        <Suspense>{isGm && <SeatRequests />}</Suspense>
        <Prompts fight={fight} checks={checks} />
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
            encounter={encounter}
            error={error}
            selected={selected}
            onSelect={select}
            onOpen={open}
          />
          <Suspense>{mustering && <Muster encounter={encounter} />}</Suspense>
        </section>
        <section className="panel" data-panel="log" aria-label="Log">
          <LogPanel log={log} fates={fates} fight={fight} checks={checks} />
        </section>
      </main>
      <Dock tab={tab} onTab={setTab} encounter={encounter ?? null} log={log} fates={fates} />
      <Announcer newest={log.entries[0]} />
    </div>
  );
}
