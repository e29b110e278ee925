import { useLayoutEffect } from "react";
import { useStable } from "../ui/useStable";
import { keysAreTaken } from "./keysAreTaken";

function fillOpenedDialog(text: string, send: boolean): void {
  const field = document.querySelector<HTMLInputElement>("dialog[open] input:focus");
  if (!field) return;
  // Deprecated, but nothing else edits a field as typing does, in a way that React hears of.
  document.execCommand("insertText", false, text);
  // After React has drawn the new value, which is what the form sends.
  if (send) queueMicrotask(() => field.form?.querySelector<HTMLElement>("[type=submit]")?.click());
}

/** Stands in for a dialog that is loading: what is typed for it sets off no shortcut, and reaches it. */
export function TypeAhead({ onClose }: { onClose: () => void }): null {
  const close = useStable(onClose);

  useLayoutEffect(() => {
    let text = "";
    let endedBy: string | undefined;

    function hold(event: KeyboardEvent): void {
      if (keysAreTaken()) return;
      event.stopPropagation();
      const { key, repeat } = event;
      // AltGr arrives as Control and Alt together.
      const isCharacter = key.length === 1 && !event.metaKey && event.ctrlKey === event.altKey;
      if (!isCharacter && !["Enter", "Tab", "Backspace", "Escape"].includes(key)) return;
      event.preventDefault();
      if (key === "Escape") close();
      else if (endedBy || repeat) return;
      else if (isCharacter) text += key;
      else if (key === "Backspace") text = text.slice(0, -1);
      else endedBy = key;
    }

    window.addEventListener("keydown", hold, true);
    return () => {
      window.removeEventListener("keydown", hold, true);
      // The dialog opens later in this same commit.
      if (text !== "") queueMicrotask(() => fillOpenedDialog(text, endedBy === "Enter"));
    };
  }, [close]);

  return null;
}
