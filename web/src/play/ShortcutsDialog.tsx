import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog";
import { useTable } from "./table";
import "./shortcuts.css";

const COMMAND = /Mac|iPad|iPhone/.test(navigator.userAgent) ? "⌘" : "Ctrl";

const SHORTCUTS: { keys: string[]; does: string; gmOnly?: boolean }[] = [
  { keys: ["N"], does: "Next turn" },
  { keys: ["D"], does: "Damage or heal the selected combatant, or else the active one" },
  { keys: ["E"], does: "Add an effect to the selected combatant, or else the active one" },
  { keys: ["S"], does: "Call for a save" },
  { keys: ["Alt+↑", "Alt+↓"], does: "Move the focused combatant in the order", gmOnly: true },
  { keys: [`${COMMAND}+Z`], does: "Undo", gmOnly: true },
  { keys: [`${COMMAND}+Shift+Z`, "Ctrl+Y"], does: "Redo", gmOnly: true },
  { keys: ["↑", "↓"], does: "Earlier rolls, in the dice box" },
  { keys: ["Esc"], does: "Close a dialog" },
  { keys: ["?"], does: "Show this list" },
];

export default function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { isGm } = useTable();
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="shortcuts">
        {SHORTCUTS.filter(({ gmOnly }) => isGm || !gmOnly).map(({ keys, does }) => (
          <div key={does}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <small>Single keys work when the cursor is outside a text field.</small>
    </Dialog>
  );
}
