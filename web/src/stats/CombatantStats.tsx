import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Combatant, Encounter } from "../api/types";
import { ModeChip } from "../dice/ModeChip";
import { statsOf } from "../table/combatants";
import { useRoller } from "../table/roller";
import { controls, useTable } from "../table/table";
import { Rollable } from "./Rollable";
import { StatBlock } from "./StatBlock";
import { Vitals } from "./Vitals";
import { WoundLevel } from "./WoundLevel";

interface Props {
  encounter: Encounter;
  combatant: Combatant;
  withVitals?: boolean;
  foldActions?: boolean;
}

/** A combatant's stat block, which says so when its dice won't roll in public. */
export function CombatantStats({ encounter, combatant, withVitals, foldActions }: Props): ReactNode {
  const table = useTable();
  const { visibility } = useRoller();
  const { id, hidden, revealed, side, ownerId, hp } = combatant;
  const block = statsOf(encounter, combatant);
  const stats = block ?? {};
  const unknown = hidden || (side === "foe" && !revealed) || (encounter.phase === "preparing" && !ownerId);
  const rolls = table.isGm && unknown && visibility === "public" ? "private" : visibility;
  const mayRoll = controls(table, combatant);
  return (
    <Rollable owner={mayRoll ? { encounterId: encounter.id, combatantId: id } : undefined}>
      {withVitals && (
        <Vitals
          hp={hp}
          stats={stats}
          defense={combatant.defense}
          wounds={<WoundLevel level={combatant.woundLevel} />}
        />
      )}
      {mayRoll && rolls !== "public" && (
        <small className="secret-dice">
          <EyeOff /> Dice tapped here roll {rolls === "blind" ? "blind" : "in private"}.
        </small>
      )}
      {mayRoll && !table.isGm && <ModeChip />}
      <StatBlock
        stats={stats}
        foldActions={foldActions}
        buttons={block?.buttons}
        scoreBonuses={block?.scoreBonuses}
        traits={combatant.traits?.filter(({ toggle }) => !(toggle && foldActions))}
        resources={foldActions ? undefined : combatant.resources}
      />
    </Rollable>
  );
}
