import { type ReactNode, useState } from "react";
import { FightPanel } from "../../fight/FightPanel";
import type { Stage } from "../../fight/StageBar";
import { useFollowFight } from "../../fight/useFollowFight";
import { LogPanel } from "../../log/LogPanel";
import { Offers } from "../../offers/Offers";
import { RestPrompts } from "../../party/RestPrompts";
import { Prompts } from "../../requests/Prompts";
import { SheetPanel } from "../../sheet/SheetPanel";
import type { Log } from "../../table/log";
import { useRoller } from "../../table/roller";
import { actorIn, useTable } from "../../table/table";
import { useLive } from "../../table/useLive";
import { TURN_WORDS, useMyTurn } from "../../table/useMyTurn";
import { useShownEncounter } from "../../table/useShownEncounter";
import { onDemand } from "../../ui/onDemand";
import { PageToasts } from "../../ui/Toasts";
import { Announcer } from "./Announcer";
import { Dock, type Tab } from "./Dock";
import { OwnHealth } from "./OwnHealth";
import { SkipLinks } from "./SkipLinks";
import { TopBar } from "./TopBar";
import "./play.css";

const BetweenTurns = onDemand(() => import("../../acting/BetweenTurns"));
const FullerOffer = onDemand(() => import("../../game/FullerOffer"));
const GmTools = onDemand(() => import("./GmTools"));
const Muster = onDemand(() => import("../../encounters/Muster"));
const SeatRequests = onDemand(() => import("../../people/SeatRequests"));

export function PlayScreen({ log }: { log: Log }): ReactNode {
  const table = useTable();
  const { campaign, isGm } = table;
  const { offline } = useLive(campaign.id);
  const [tab, setTab] = useState<Tab>(isGm || campaign.currentEncounterId ? "fight" : "sheet");
  const [wantedStage, setStage] = useState<Stage>("acting");
  const [selectedId, setSelectedId] = useState<string | null>(null);
  const [pinnedId, setPinnedId] = useState<string | null>(null);
  const { setBoxedSkill } = useRoller();

  const { encounter, error, fight, open } = useShownEncounter();
  const turn = useMyTurn(fight);
  useFollowFight(encounter, (to) => {
    if (tab !== "log") setTab(to);
    if (to === "fight") setStage("acting");
  });
  const mustering = isGm && (encounter?.phase === "rolling" || (encounter?.phase === "preparing" && !fight));
  const combatants = encounter?.combatants ?? [];
  const selected = combatants.find(({ id }) => id === selectedId);
  const active = combatants.find(({ id }) => id === encounter?.activeId);

  const actor = encounter ? actorIn(table, encounter, selected) : undefined;
  const available = { acting: actor, sheet: true, forecast: encounter && encounter.phase !== "ended" };
  const stage = available[wantedStage] ? wantedStage : actor ? "acting" : "sheet";
  const followed = selected ?? (isGm ? active : undefined);

  function select(id: string | null): void {
    setSelectedId(id);
    if (isGm || id) setPinnedId(null);
    if (isGm && wantedStage === "sheet") setStage("acting");
  }

  function show(wanted: Tab): void {
    setTab(wanted);
    if (wanted === "sheet") setStage("sheet");
  }

  return (
    <div className="play" data-tab={tab} data-stage={stage} data-turn={turn}>
      <div>
        <SkipLinks onTab={show} onActions={() => setStage("acting")} />
        <TopBar offline={offline}>
          {isGm ? (
            <GmTools encounter={encounter} fighting={fight !== undefined} />
          ) : (
            <OwnHealth fight={fight} />
          )}
        </TopBar>
      </div>
      <main className="panels">
        <section className="panel" data-panel="fight" aria-label="Fight">
          <FightPanel
            encounter={encounter}
            error={error}
            selected={selected}
            stage={stage}
            onSelect={select}
            onStage={setStage}
            onCharacterMade={() => show("sheet")}
            onOpen={open}
          />
        </section>
        <section className="panel" data-panel="sheet" aria-label="Sheet">
          <SheetPanel
            encounter={encounter ?? null}
            combatant={!isGm || followed?.characterId ? followed : undefined}
            pinnedId={pinnedId}
            onPin={setPinnedId}
            onAdjust={(skill) => {
              setBoxedSkill({ ...skill });
              setTab("log");
            }}
          />
        </section>
        {/* Under the panels, so that nothing in them moves as a prompt or a message comes and goes. */}
        <div className="asks">
          <PageToasts />
          {isGm && <SeatRequests />}
          {isGm && campaign.rules.fullerGame && <FullerOffer gameId={campaign.rules.fullerGame} />}
          {mustering && <Muster encounter={encounter} />}
          <Prompts fight={fight} />
          {fight && <Offers key={fight.id} fight={fight} />}
          {!fight && <RestPrompts />}
          {isGm && fight && <BetweenTurns fight={fight} />}
        </div>
        <section className="panel" data-panel="log" aria-label="Log">
          <LogPanel log={log} chosen={tab === "log"} fight={fight} />
        </section>
      </main>
      <Dock tab={tab} onTab={setTab} encounter={encounter ?? null} turn={turn} log={log} />
      <Announcer entries={log.entries} />
      <p className="visually-hidden" aria-live="assertive">
        {turn && TURN_WORDS[turn]}
      </p>
    </div>
  );
}
