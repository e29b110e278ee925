import { ChevronsUp, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCharacter } from "../api/queries";
import type { Skill } from "../api/types";
import { RollSwitches } from "../dice/RollSwitches";
import { PointsBar, PointsList } from "../points/late";
import { isPoint } from "../points/left";
import { Bonuses } from "../stats/Bonuses";
import { Caution } from "../stats/Caution";
import { FightModifiers } from "../stats/FightModifiers";
import { Rollable } from "../stats/Rollable";
import { StatBlock } from "../stats/StatBlock";
import { Vitals } from "../stats/Vitals";
import { WoundLevel } from "../stats/WoundLevel";
import { changeCharacter } from "../table/characters";
import { isUnderWay, useEncounter } from "../table/encounters";
import { useTable } from "../table/table";
import { Button, IconButton } from "../ui/Button";
import { Pending } from "../ui/Empty";
import { onDemand } from "../ui/onDemand";
import { useAction } from "../ui/useAction";
import { isPool } from "./pools";
import { SheetActions } from "./SheetActions";
import { SkillList } from "./SkillList";
import { useSkillRoll } from "./useSkillRoll";

const CharacterEditor = onDemand(() => import("../editor/CharacterEditor"));
const LevelUp = onDemand(() => import("../builder/LevelUp"));
const BareNumbers = onDemand(() => import("./BareNumbers"));
const PoolRow = onDemand(() => import("./PoolRow"));
const Wounds = onDemand(() => import("./Wounds"));

interface Props {
  characterId: string;
  tools: ReactNode;
  onAdjust: (skill: Skill) => void;
}

export function CharacterSheet({ characterId, tools, onAdjust }: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const act = useAction();
  const { data: character, error } = useCharacter(characterId);
  const { data: current } = useEncounter(campaign.currentEncounterId);
  const rollSkill = useSkillRoll();
  const [dialog, setDialog] = useState<"edit" | "level" | null>(null);
  if (!character) return <Pending error={error} />;

  const { build, importedFrom } = character;
  const owner = campaign.seats.find(({ id }) => id === character.ownerId);
  const fight = current && isUnderWay(current) ? current : undefined;
  const combatant = fight?.combatants.find((one) => one.characterId === characterId);
  const awaited =
    fight && combatant?.owesInitiative ? { encounterId: fight.id, combatantId: combatant.id } : undefined;
  const setWoundLevel = (level: string): void =>
    act(() => changeCharacter(characterId, { woundLevel: level }));
  // A level that passes, such as Stunned, is only on the combatant.
  const { vitalityPenalty: penalty, woundLevel } = combatant ?? character;
  const saves = <Bonuses type="save" bonuses={character.bonuses.saves} />;
  // A game without scores is played by its skills, which get the top of the sheet.
  const savesLead = campaign.rules.scores.length > 0;
  return (
    <div className="sheet stack">
      <div className="row">
        <div className="grow">
          <h2>{character.name}</h2>
          {owner && <small>Played by {owner.id === campaign.me.id ? "you" : owner.name}</small>}
        </div>
        <IconButton icon={Pencil} label={`Edit ${character.name}`} onClick={() => setDialog("edit")} />
        {tools}
      </div>
      {(build || importedFrom) && (
        <div className="row sheet-level">
          <strong className="grow">
            Level {character.stats.level} {build?.class}
          </strong>
          <Button tone="quiet" icon={ChevronsUp} onClick={() => setDialog("level")}>
            Level up
          </Button>
        </div>
      )}
      {character.canEdit && character.bareNumbers.length > 0 && <BareNumbers character={character} />}
      <Rollable owner={{ characterId }} awaited={awaited}>
        <Vitals
          hp={character.hp}
          stats={character.stats}
          defense={combatant?.defense ?? character.defense}
          tempHp={character.tempHp}
          wounds={<WoundLevel level={woundLevel} onChange={isGm ? setWoundLevel : undefined} />}
        />
        {character.resources
          .filter((one) => isPool(one) && !isPoint(campaign.rules, one.name))
          .map((pool) => (
            <PoolRow key={pool.name} characterId={characterId} pool={pool} />
          ))}
        {(character.dead || character.effects.length > 0) && (
          <Wounds character={character} inFight={combatant !== undefined} />
        )}
        <div className="sheet-switches">
          <RollSwitches />
          <Caution>{penalty && `Attacks and skills take ${penalty}.`}</Caution>
          {combatant && fight?.phase === "running" && <FightModifiers combatant={combatant} />}
        </div>
        <Bonuses type="ability" bonuses={character.bonuses.scores} />
        {savesLead && saves}
        <SheetActions character={character} inFight={combatant !== undefined} />
        <SkillList character={character} onAdjust={onAdjust} />
        {campaign.rules.points && <PointsList character={character} />}
        {!savesLead && saves}
        <StatBlock
          stats={character.stats}
          withBonuses={false}
          buttons={character.buttons.filter(({ when }) => when || combatant)}
          traits={character.traits}
        />
      </Rollable>
      {character.notes && (
        <section className="stack tight">
          <h3 className="eyebrow">Notes</h3>
          <p className="prose">{character.notes}</p>
        </section>
      )}
      {campaign.rules.points && (
        <PointsBar character={character} onFateRoll={(skill) => rollSkill(skill, { fate: true })} />
      )}

      {dialog === "edit" && <CharacterEditor character={character} onClose={() => setDialog(null)} />}
      {dialog === "level" && <LevelUp character={character} onClose={() => setDialog(null)} />}
    </div>
  );
}
