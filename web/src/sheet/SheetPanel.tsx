import { ListOrdered, Plus, ScrollText } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useCharacters } from "../api/queries";
import type { Combatant, Encounter, Skill } from "../api/types";
import { owns, useTable } from "../play/table";
import { CombatantSheet } from "../stats/CombatantSheet";
import { Button, IconButton } from "../ui/Button";
import { Empty, Pending } from "../ui/Empty";
import { CharacterSheet } from "./CharacterSheet";
import "./sheet.css";

const CharacterEditor = lazy(() => import("./CharacterEditor"));
const CharacterOrder = lazy(() => import("./CharacterOrder"));

interface Props {
  encounter: Encounter | null;
  /** The panel follows this combatant until someone picks a character or uses its sheet. */
  combatant: Combatant | undefined;
  pinnedId: string | null;
  onPin: (characterId: string) => void;
  onAdjust: (skill: Skill) => void;
}

export function SheetPanel({ encounter, combatant, pinnedId, onPin, onAdjust }: Props): ReactNode {
  const table = useTable();
  const { data: characters, error } = useCharacters(table.campaign.id);
  const [dialog, setDialog] = useState<"new" | "order" | null>(null);
  if (!characters) return <Pending error={error} />;

  const mine = characters.filter(({ canEdit }) => canEdit);
  const chosen =
    mine.find(({ id }) => id === pinnedId) ?? mine.find(({ id }) => id === combatant?.characterId);
  const known = combatant && (table.isGm || combatant.statBlockId != null);
  const followed = !chosen && known && !owns(table, combatant) ? combatant : undefined;
  const shown = followed ? undefined : (chosen ?? mine[0]);

  return (
    <>
      {(shown || followed) && (
        <div className="sheet-switch">
          <div className="sheet-chips grow">
            {mine.map(({ id, name }) => (
              <button
                key={id}
                type="button"
                className="chip"
                aria-pressed={id === shown?.id}
                onClick={() => onPin(id)}
              >
                <span className="clip">{name}</span>
              </button>
            ))}
            {mine.length === 0 && <small>No characters yet</small>}
          </div>
          {table.isGm && mine.length > 1 && (
            <IconButton icon={ListOrdered} label="Reorder characters" onClick={() => setDialog("order")} />
          )}
          <IconButton icon={Plus} label="New character" onClick={() => setDialog("new")} />
        </div>
      )}
      {followed && encounter && <CombatantSheet encounter={encounter} combatant={followed} />}
      {shown && (
        <div className="scroll" onFocusCapture={() => onPin(shown.id)} onClickCapture={() => onPin(shown.id)}>
          <CharacterSheet key={shown.id} characterId={shown.id} onAdjust={onAdjust} />
        </div>
      )}
      {!shown && !followed && (
        <Empty
          icon={ScrollText}
          title={table.isGm ? "No characters yet" : "Who will you be?"}
          action={
            <Button tone={table.isGm ? undefined : "primary"} icon={Plus} onClick={() => setDialog("new")}>
              New character
            </Button>
          }
        >
          {table.isGm
            ? "Invite your players to make their own, or make one here and hand it over."
            : "A name is enough to begin. Skills and attacks can come later."}
        </Empty>
      )}
      <Suspense>
        {dialog === "new" && <CharacterEditor onSaved={onPin} onClose={() => setDialog(null)} />}
        {dialog === "order" && <CharacterOrder characters={characters} onClose={() => setDialog(null)} />}
      </Suspense>
    </>
  );
}
