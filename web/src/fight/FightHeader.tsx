import { ChevronRight, Dices, Layers, ShieldAlert, Telescope } from "lucide-react";
import type { ReactNode } from "react";
import type { Encounter } from "../api/types";
import { controls, owns, useTable } from "../play/table";
import { Button, IconButton } from "../ui/Button";
import { useShortcut } from "../ui/useShortcut";
import { useCommands } from "./useCommands";

const PHASES = { preparing: "Preparing", rolling: "Rolling initiative", ended: "Fight over" };

interface Props {
  encounter: Encounter;
  onTurnPassed: () => void;
  onList: () => void;
  onSave: () => void;
  forecasting: boolean;
  onForecast: () => void;
}

export function FightHeader({
  encounter,
  onTurnPassed,
  onList,
  onSave,
  forecasting,
  onForecast,
}: Props): ReactNode {
  const table = useTable();
  const { run } = useCommands(encounter.id);
  const { phase, round, activeId, combatants } = encounter;
  const active = combatants.find(({ id }) => id === activeId);
  const mayAdvance = phase === "running" && controls(table, active);
  const mayStart = table.isGm && (phase === "preparing" || phase === "rolling");

  function advance(): void {
    if (!mayAdvance || !activeId) return;
    run({ type: "advanceTurn", expectedTurn: { round, activeId } });
    onTurnPassed();
  }

  function start(rollInitiative: boolean): void {
    run({ type: "start", rollInitiative });
    onTurnPassed();
  }

  useShortcut("n", advance);

  return (
    <div className="fight-head">
      <div className="fight-title">
        <p className="eyebrow clip">{encounter.name}</p>
        <h2>
          {phase === "running" ? `Round ${round}` : PHASES[phase]}
          {owns(table, active) && <span className="your-turn">Your turn</span>}
        </h2>
      </div>
      {phase === "running" && <IconButton icon={ShieldAlert} label="Call for a save" onClick={onSave} />}
      {table.isGm && phase !== "ended" && (
        <IconButton icon={Telescope} label="Forecast" aria-expanded={forecasting} onClick={onForecast} />
      )}
      {table.isGm && <IconButton icon={Layers} label="Encounters" onClick={onList} />}
      {mayAdvance && (
        <Button tone="primary" aria-keyshortcuts="n" onClick={advance}>
          {table.isGm ? "Next turn" : "End turn"}
          <span aria-hidden="true" className="row">
            <kbd>N</kbd>
            <ChevronRight />
          </span>
        </Button>
      )}
      {mayStart && (
        <div className="row fight-start">
          <Button disabled={combatants.length === 0} onClick={() => start(false)}>
            Start in order
          </Button>
          <Button tone="primary" icon={Dices} disabled={combatants.length === 0} onClick={() => start(true)}>
            Roll and start
          </Button>
        </div>
      )}
      {table.isGm && phase === "ended" && (
        <Button tone="primary" onClick={onList}>
          New encounter
        </Button>
      )}
    </div>
  );
}
