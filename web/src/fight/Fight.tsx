import { Swords } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useStances } from "../api/queries";
import type { Combatant, Encounter } from "../api/types";
import { controls, owns, useTable } from "../play/table";
import { Empty } from "../ui/Empty";
import { useStable } from "../ui/useStable";
import { ActorCard, type Aim } from "./ActorCard";
import { CombatantRow, type RowAction } from "./CombatantRow";
import { statsOf } from "./combatants";
import { FightHeader } from "./FightHeader";
import { HitPointsDialog } from "./HitPointsDialog";
import { JoinFight } from "./JoinFight";
import { useCommands } from "./useCommands";

const AddCombatant = lazy(() => import("../gm/AddCombatant"));
const CombatantEditor = lazy(() => import("../gm/CombatantEditor"));
const EndFight = lazy(() => import("../gm/EndFight"));
const OrderDialog = lazy(() => import("./OrderDialog"));
const SaveDialog = lazy(() => import("./SaveDialog"));

interface Props {
  encounter: Encounter;
  selected: Combatant | undefined;
  onSelect: (combatantId: string | null) => void;
  onList: () => void;
}

export function Fight({ encounter, selected, onSelect, onList }: Props): ReactNode {
  const table = useTable();
  const { run } = useCommands(encounter.id);
  const { data: stances = [] } = useStances(table.campaign.id);
  const [dialog, setDialog] = useState<{ kind: "hitPoints" | "order" | "edit"; id: string } | "save" | null>(
    null,
  );
  const [aims, setAims] = useState<Record<string, Aim>>({});

  const { combatants, phase } = encounter;
  const active = combatants.find(({ id }) => id === encounter.activeId);
  const actor =
    phase === "ended"
      ? undefined
      : [selected, active, combatants.find((one) => owns(table, one))].find(
          (one) => one && controls(table, one),
        );
  const attacks = (actor && statsOf(encounter, actor)?.attacks) ?? [];
  const aim = (actor && aims[actor.id]) ?? {};
  const attack = attacks.find(({ name }) => name === aim.attack) ?? attacks[0];
  const subject = dialog && dialog !== "save" ? combatants.find(({ id }) => id === dialog.id) : undefined;
  const kind = dialog === "save" ? dialog : dialog?.kind;
  const close = (): void => setDialog(null);

  function setAim(next: Aim): void {
    if (actor) setAims({ ...aims, [actor.id]: next });
  }

  const onRowAction = useStable((action: RowAction, id: string): void => {
    if (action === "select") {
      onSelect(id === selected?.id ? null : id);
    } else if (action !== "attack") {
      setDialog({ kind: action, id });
    } else if (actor && attack) {
      run({ type: "attack", attackerId: actor.id, targetId: id, attack: attack.name, mode: aim.mode });
      setAim({ attack: attack.name });
    }
  });

  return (
    <>
      <FightHeader
        encounter={encounter}
        onTurnPassed={() => onSelect(null)}
        onList={onList}
        onSave={() => setDialog("save")}
      />
      <div className="fight-body scroll" data-phase={phase} data-gm={table.isGm}>
        <div className="fight-list">
          {combatants.length === 0 && (
            <Empty icon={Swords} title="Who is fighting?">
              Type a name and press Enter. Hit points and attacks can wait.
            </Empty>
          )}
          <ol
            className="combatants"
            aria-label="Turn order"
            data-armed={phase === "running" && attack !== undefined}
          >
            {combatants.map((combatant) => (
              <CombatantRow
                key={combatant.id}
                combatant={combatant}
                stanceName={stances.find(({ id }) => id === combatant.stance)?.name}
                active={combatant === active}
                acting={combatant === actor}
                selected={combatant === selected}
                onAction={onRowAction}
              />
            ))}
          </ol>
          {phase !== "ended" && (
            <>
              <Suspense>{table.isGm && <AddCombatant encounter={encounter} />}</Suspense>
              <JoinFight encounter={encounter} />
              <Suspense>{table.isGm && phase === "running" && <EndFight encounter={encounter} />}</Suspense>
            </>
          )}
        </div>
        {actor && (
          <ActorCard
            encounter={encounter}
            actor={actor}
            stances={stances}
            attacks={attacks}
            aim={{ ...aim, attack: attack?.name }}
            onAim={setAim}
            onEdit={() => setDialog({ kind: "edit", id: actor.id })}
          />
        )}
      </div>
      <Suspense>
        {kind === "save" && <SaveDialog encounter={encounter} onClose={close} />}
        {subject && kind === "hitPoints" && (
          <HitPointsDialog encounterId={encounter.id} combatant={subject} onClose={close} />
        )}
        {subject && kind === "order" && (
          <OrderDialog encounter={encounter} combatant={subject} onClose={close} />
        )}
        {subject && kind === "edit" && (
          <CombatantEditor encounter={encounter} combatant={subject} onClose={close} />
        )}
      </Suspense>
    </>
  );
}
