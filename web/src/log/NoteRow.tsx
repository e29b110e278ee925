import { Feather, Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { TextEntry } from "../api/types";

const ICONS = { undo: Undo2, redo: Redo2, note: Feather };

export function NoteRow({ entry }: { entry: TextEntry }): ReactNode {
  const Icon = ICONS[entry.kind];
  return (
    <div className="entry entry-note" data-kind={entry.kind}>
      <Icon />
      <span className="grow">{entry.text}</span>
    </div>
  );
}
