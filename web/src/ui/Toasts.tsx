import { type ReactNode, useSyncExternalStore } from "react";
import { Coded } from "./Coded";
import { messageOf } from "./Form";
import "./toasts.css";

interface Toast {
  id: number;
  text: string;
  refused: boolean;
}

const SHOWN_MS = 6000;
const listeners = new Set<() => void>();
let current: Toast | null = null;
let count = 0;

function show(next: Toast | null): void {
  current = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function toast(text: string, refused = false): void {
  const id = ++count;
  show({ id, text, refused });
  setTimeout(() => current?.id === id && show(null), SHOWN_MS);
}

export function toastFailure(error: unknown): void {
  toast(messageOf(error), true);
}

/** Every modal holds one of these too, because the page behind it is inert. */
export function Toasts(): ReactNode {
  const shown = useSyncExternalStore(subscribe, () => current);
  return (
    <div className="toasts" role="status">
      {shown && (
        <p key={shown.id} className={shown.refused ? "toast refused" : "toast"}>
          <Coded text={shown.text} />
        </p>
      )}
    </div>
  );
}
