import { Dices } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Encounter, LogEntry } from "../api/types";
import { DiceBox } from "../dice/DiceBox";
import { useTable } from "../play/table";
import type { Check } from "../rulings/checks";
import type { Bench } from "../rulings/Rulings";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { toastFailure } from "../ui/Toasts";
import { isRoll } from "./describe";
import type { Fate } from "./fates";
import { LogRow } from "./LogRow";
import { NoteRow } from "./NoteRow";
import { type Log, loadOlder } from "./store";
import "./log.css";

const StaleOffer = lazy(() => import("../rulings/StaleOffer"));

interface Props {
  log: Log;
  fates: Map<string, Fate>;
  fight: Encounter | undefined;
  checks: Check[];
}

export function LogPanel({ log, fates, fight, checks }: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const [stale, setStale] = useState(false);
  const latestRoll = log.entries.find((entry) => isRoll(entry) && !fates.has(entry.id));

  function benchFor(entry: LogEntry): Bench | undefined {
    if (!isGm || entry.kind !== "fight" || entry.encounterId !== fight?.id || fates.has(entry.id)) return;
    const own = checks.filter(({ entryId }) => entryId === entry.id);
    const toJudge = campaign.rules.usesTables && entry.events.some(({ outcome }) => outcome === "toJudge");
    if (own.length === 0 && !toJudge && entry.version !== fight.lastCall?.version) return;
    return { fight, checks: own, onStale: () => setStale(true) };
  }

  return (
    <>
      <h2 className="visually-hidden">Dice and log</h2>
      <DiceBox />
      <Suspense>{stale && fight && <StaleOffer fight={fight} onClose={() => setStale(false)} />}</Suspense>
      <div className="scroll">
        {log.entries.length === 0 && (
          <Empty icon={Dices} title="The dice are quiet">
            Roll a skill, or type dice above. Every roll and every turn lands here for the whole table.
          </Empty>
        )}
        <ol aria-label="Log entries, newest first">
          {log.entries.map((entry) =>
            "text" in entry ? (
              <NoteRow key={entry.seq} entry={entry} />
            ) : (
              <LogRow
                key={entry.seq}
                entry={entry}
                latest={entry === latestRoll}
                fate={fates.get(entry.id)}
                bench={benchFor(entry)}
              />
            ),
          )}
        </ol>
        {log.hasOlder && (
          <Button
            tone="quiet"
            className="log-older"
            onClick={() => loadOlder(campaign.id).catch(toastFailure)}
          >
            Show earlier entries
          </Button>
        )}
      </div>
    </>
  );
}
