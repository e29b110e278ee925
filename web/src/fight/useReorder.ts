import { type ComponentProps, type SyntheticEvent, useRef } from "react";
import type { Combatant } from "../api/types";

function rowOf({ target }: SyntheticEvent): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(".combatant") : null;
}

/** Handlers for the whole list. The drop mark is set by hand, so that dragging redraws no row. */
export function useReorder(
  combatants: Combatant[],
  move: (combatantId: string, position: number) => void,
): ComponentProps<"ol"> {
  const dragged = useRef<string | undefined>(undefined);
  const marked = useRef<HTMLElement | null>(null);
  const placeOf = (id: string | undefined): number => combatants.findIndex((one) => one.id === id);

  function mark(row: HTMLElement | null): void {
    marked.current?.removeAttribute("data-drop");
    marked.current = row;
    const distance = placeOf(row?.dataset.id) - placeOf(dragged.current);
    if (distance !== 0) row?.setAttribute("data-drop", distance < 0 ? "before" : "after");
  }

  function moveTo(id: string | undefined, position: number): void {
    if (id && combatants[position] && position !== placeOf(id)) move(id, position);
  }

  return {
    onDragStart(event) {
      dragged.current = rowOf(event)?.dataset.id;
      event.dataTransfer.effectAllowed = "move";
      // Safari starts no drag that carries nothing.
      event.dataTransfer.setData("application/x-combatant", dragged.current ?? "");
    },
    onDragOver(event) {
      if (!dragged.current) return;
      event.preventDefault();
      // In the gap between two rows, the last mark stands.
      mark(rowOf(event) ?? marked.current);
    },
    onDrop(event) {
      event.preventDefault();
      moveTo(dragged.current, placeOf((rowOf(event) ?? marked.current)?.dataset.id));
    },
    onDragEnd() {
      mark(null);
      dragged.current = undefined;
    },
    onKeyDown(event) {
      if (!event.altKey || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
      event.preventDefault();
      const id = rowOf(event)?.dataset.id;
      moveTo(id, placeOf(id) + (event.key === "ArrowUp" ? -1 : 1));
    },
  };
}
