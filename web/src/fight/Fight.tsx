import { Swords } from "lucide-react";
import { lazy, type ReactNode, Suspense, startTransition, useState } from "react";
import { useAdvice } from "../advice/useAdvice";
import { useStances } from "../api/queries";
import type { Combatant, Encounter, SaveAction } from "../api/types";
import { controls, owns, useTable } from "../play/table";
import { Empty } from "../ui/Empty";
import { toastFailure } from "../ui/Toasts";
import { roughPercent } from "../ui/text";
import { useShortcut } from "../ui/useShortcut";
import { useStable } from "../ui/useStable";
import { ActorCard } from "./ActorCard";
import { type Aim, attackCommand, strikesOf } from "./aim";
import { CombatantRow, type RowAction } from "./CombatantRow";
import { statsOf } from "./combatants";
import { FightHeader } from "./FightHeader";
import { HitPointsDialog } from "./HitPointsDialog";
import { JoinFight } from "./JoinFight";
import { useCommands } from "./useCommands";
import { useReorder } from "./useReorder";

const AddCombatant = lazy(() => import("../gm/AddCombatant"));
const CombatantEditor = lazy(() => import("../gm/CombatantEditor"));
const EndFight = lazy(() => import("../gm/EndFight"));
const ForecastPanel = lazy(() => import("../forecast/ForecastPanel"));
const OrderDialog = lazy(() => import("./OrderDialog"));
const SaveDialog = lazy(() => import("./SaveDialog"));
const EffectDialog = lazy(() => import("../effects/EffectDialog"));

interface OpenDialog {
  kind: "hitPoints" | "order" | "edit" | "effects" | "save";
  id?: string;
  action?: SaveAction;
}

interface Props {
  encounter: Encounter;
  selected: Combatant | undefined;
  onSelect: (combatantId: string | null) => void;
  onList: () => void;
}

export function Fight({ encounter, selected, onSelect, onList }: Props): ReactNode {
  const table = useTable();
  const { send, run } = useCommands(encounter.id);
  const { data: stances = [] } = useStances(table.campaign.id);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const [aims, setAims] = useState<Record<string, Aim>>({});
  const [forecasting, setForecasting] = useState(false);

  const { combatants, phase } = encounter;
  const active = combatants.find(({ id }) => id === encounter.activeId);
  const actor =
    phase === "ended"
      ? undefined
      : [selected, active, combatants.find((one) => owns(table, one))].find(
          (one) => one && controls(table, one),
        );
  const strikes = actor ? strikesOf(statsOf(encounter, actor) ?? {}, actor) : [];
  const aim = (actor && aims[actor.id]) ?? {};
  const strike = strikes.find(({ key }) => key === aim.strike) ?? strikes[0];
  const counsel = useAdvice(encounter, actor, strike?.advised, aim);
  const hitChance = counsel?.advice?.current.hitChance;
  const chance =
    hitChance == null ? undefined : `${counsel?.advice?.guessed ? "~" : ""}${roughPercent(hitChance)}`;
  const subject = combatants.find(({ id }) => id === dialog?.id);
  const kind = dialog?.kind;
  const close = (): void => setDialog(null);

  function setAim(next: Aim): void {
    if (actor) setAims((all) => ({ ...all, [actor.id]: next }));
  }

  async function attack(targetId: string): Promise<void> {
    if (!actor || !strike) return;
    // What was for this attack alone is kept after a refusal, so that a typo can be fixed.
    if (!(await send(attackCommand(actor.id, targetId, strike, aim)))) return;
    setAims((all) =>
      all[actor.id] === aim ? { ...all, [actor.id]: { strike: strike.key, targetId } } : all,
    );
  }

  function openForCurrent(opened: OpenDialog["kind"]): void {
    const current = selected ?? active;
    if (!current || dialog || phase === "ended") return;
    // A transition skips Suspense's pause, during which typed letters would act as shortcuts.
    const open = (): void => setDialog({ kind: opened, id: current.id });
    if (opened === "hitPoints") open();
    else startTransition(open);
  }

  useShortcut("d", () => openForCurrent("hitPoints"));
  useShortcut("e", () => openForCurrent("effects"));
  useShortcut(
    "s",
    () => phase === "running" && !dialog && startTransition(() => setDialog({ kind: "save" })),
  );
  const reorder = useReorder(combatants, (combatantId, position) =>
    run({ type: "moveCombatant", combatantId, position }),
  );

  const onRowAction = useStable((action: RowAction, id: string): void => {
    if (action === "select") {
      // Someone whom the viewer can't act for is picked out as a target.
      if (
        !controls(
          table,
          combatants.find((one) => one.id === id),
        )
      )
        setAim({ ...aim, targetId: id });
      onSelect(id === selected?.id ? null : id);
    } else if (action === "deathSave") {
      run({ type: "deathSave", combatantId: id });
    } else if (action === "attack") {
      attack(id).catch(toastFailure);
    } else {
      setDialog({ kind: action, id });
    }
  });

  return (
    <>
      <FightHeader
        encounter={encounter}
        onTurnPassed={() => onSelect(null)}
        onList={onList}
        forecasting={forecasting}
        onForecast={() => setForecasting(!forecasting)}
        onSave={() => setDialog({ kind: "save" })}
      />
      <div className="fight-body scroll" data-phase={phase} data-gm={table.isGm}>
        <div className="fight-list">
          <Suspense>
            {table.isGm && forecasting && phase !== "ended" && (
              <ForecastPanel encounter={encounter} stances={stances} />
            )}
          </Suspense>
          {combatants.length === 0 && (
            <Empty icon={Swords} title="Who is fighting?">
              Type a name and press Enter. Hit points and attacks can wait.
            </Empty>
          )}
          <ol
            className="combatants"
            aria-label="Turn order"
            data-armed={phase === "running" && strike !== undefined}
            {...(table.isGm ? reorder : {})}
          >
            {combatants.map((combatant) => (
              <CombatantRow
                key={combatant.id}
                combatant={combatant}
                stanceName={stances.find(({ id }) => id === combatant.stance)?.name}
                active={combatant === active}
                acting={combatant === actor}
                selected={combatant === selected}
                chance={combatant === counsel?.target ? chance : undefined}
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
            strikes={strikes}
            strike={strike}
            aim={aim}
            counsel={counsel}
            onSaveAction={(action) => setDialog({ kind: "save", id: actor.id, action })}
            onAim={setAim}
            onEdit={() => setDialog({ kind: "edit", id: actor.id })}
          />
        )}
      </div>
      <Suspense>
        {kind === "save" && (
          <SaveDialog encounter={encounter} action={dialog?.action} user={subject} onClose={close} />
        )}
        {subject && kind === "effects" && (
          <EffectDialog encounter={encounter} combatant={subject} actor={actor} onClose={close} />
        )}
        {subject && kind === "hitPoints" && (
          <HitPointsDialog encounter={encounter} combatant={subject} onClose={close} />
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
