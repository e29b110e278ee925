import { Pencil } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useCharacter } from "../api/queries";
import type { Skill } from "../api/types";
import { useTable } from "../play/table";
import { StatBlock } from "../stats/StatBlock";
import { Vitals } from "../stats/Vitals";
import { IconButton } from "../ui/Button";
import { Pending } from "../ui/Empty";
import { SkillList } from "./SkillList";

const CharacterEditor = lazy(() => import("./CharacterEditor"));

interface Props {
  characterId: string;
  onAdjust: (skill: Skill) => void;
}

export function CharacterSheet({ characterId, onAdjust }: Props): ReactNode {
  const { campaign } = useTable();
  const { data: character, error } = useCharacter(characterId);
  const [editing, setEditing] = useState(false);
  if (!character) return <Pending error={error} />;

  const owner = campaign.seats.find(({ id }) => id === character.ownerId);
  return (
    <div className="sheet stack">
      <div className="row">
        <div className="grow">
          <h2>{character.name}</h2>
          {owner && <small>Played by {owner.id === campaign.me.id ? "you" : owner.name}</small>}
        </div>
        <IconButton icon={Pencil} label={`Edit ${character.name}`} onClick={() => setEditing(true)} />
      </div>
      <Vitals hp={character.hp} stats={character.stats} />
      <SkillList character={character} onAdjust={onAdjust} />
      <StatBlock stats={character.stats} />
      {character.notes && (
        <section className="stack tight">
          <h3 className="eyebrow">Notes</h3>
          <p className="prose">{character.notes}</p>
        </section>
      )}
      <Suspense>
        {editing && <CharacterEditor character={character} onClose={() => setEditing(false)} />}
      </Suspense>
    </div>
  );
}
