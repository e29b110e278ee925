import { useEffect } from "react";
import { useStable } from "./useStable";

/** A bare key, which does nothing while someone types or a dialog is open. */
export function useShortcut(key: string, action: () => void): void {
  const run = useStable(action);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key.toLowerCase() !== key || event.repeat || event.ctrlKey || event.metaKey || event.altKey)
        return;
      if (document.querySelector("dialog[open], :is(input:not([type=radio]), textarea, select):focus"))
        return;
      event.preventDefault();
      run();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [key, run]);
}
