import { type ReactNode, useState } from "react";
import type { Game } from "../api/types";
import { useTable } from "../table/table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Form } from "../ui/Form";
import { Sections } from "../ui/Sections";
import { toast } from "../ui/Toasts";
import { filledGame, type GameDraft, gameDraft } from "./draft";
import { ConditionsFields, FightFields, NameFields } from "./GameFields";
import { replaceGame, useGame } from "./queries";
import "../editor/fields.css";

function GameForm({ game, onClose }: { game: Game; onClose: () => void }): ReactNode {
  const { id } = useTable().campaign;
  const [draft, setDraft] = useState(() => gameDraft(game));
  const props = { draft, change: (part: Partial<GameDraft>) => setDraft({ ...draft, ...part }) };

  async function save(): Promise<void> {
    await replaceGame(id, filledGame(game, draft));
    onClose();
    toast("The game is saved, and in use at once.");
  }

  return (
    <Form
      onSubmit={save}
      actions={
        <Button type="submit" tone="primary">
          Save game
        </Button>
      }
    >
      <Sections
        sections={[
          { title: "Names", about: "Defense, saves, damage types", content: <NameFields {...props} /> },
          { title: "Fighting", about: "Hits, criticals, being hurt", content: <FightFields {...props} /> },
          { title: "Conditions", about: "And what each does", content: <ConditionsFields {...props} /> },
        ]}
      />
    </Form>
  );
}

export default function GameEditor({ onClose }: { onClose: () => void }): ReactNode {
  const { data: game, error } = useGame(useTable().campaign.id);
  return (
    <Dialog title="The game" wide onClose={onClose}>
      {game ? <GameForm game={game} onClose={onClose} /> : <Pending error={error} />}
    </Dialog>
  );
}
