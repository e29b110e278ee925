import { useEffect } from "react";
import { isDialogOpen } from "../ui/keysAreTaken";
import { useStable } from "../ui/useStable";

type Direction = "undo" | "redo";

function directionOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): Direction | null {
  if (altKey || !(ctrlKey || metaKey)) return null;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" && ctrlKey ? "redo" : null;
}

/** A field with text in it keeps the browser's own undo. */
function holdsText(target: EventTarget | null): boolean {
  if (target instanceof HTMLTextAreaElement) return target.value !== "";
  return target instanceof HTMLInputElement && !/radio|checkbox/.test(target.type) && target.value !== "";
}

export function useUndoKeys(travel: (direction: Direction) => void): void {
  const run = useStable(travel);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const direction = directionOf(event);
      if (!direction || holdsText(event.target) || isDialogOpen()) return;
      event.preventDefault();
      if (!event.repeat) run(direction);
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [run]);
}
