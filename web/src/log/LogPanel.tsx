import { Dices } from "lucide-react";
import type { ReactNode } from "react";
import { DiceBox } from "../dice/DiceBox";
import { useTable } from "../play/table";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { toastFailure } from "../ui/Toasts";
import { isRoll } from "./describe";
import { LogRow } from "./LogRow";
import { type Log, loadOlder } from "./store";
import "./log.css";

export function LogPanel({ log }: { log: Log }): ReactNode {
  const { campaign } = useTable();
  const latestRoll = log.entries.find(isRoll);
  return (
    <>
      <h2 className="visually-hidden">Dice and log</h2>
      <DiceBox />
      <div className="scroll">
        {log.entries.length === 0 && (
          <Empty icon={Dices} title="The dice are quiet">
            Roll a skill, or type dice above. Every roll and every turn lands here for the whole table.
          </Empty>
        )}
        <ol aria-label="Log entries, newest first">
          {log.entries.map((entry) => (
            <LogRow key={entry.seq} entry={entry} latest={entry === latestRoll} />
          ))}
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
