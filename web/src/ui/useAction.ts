import { useRef } from "react";
import { toastFailure } from "./Toasts";

/** Runs a button's request once, however often it is tapped meanwhile, and shows a refusal as a toast. */
export function useAction(): (request: () => Promise<unknown>) => void {
  const busy = useRef(false);
  return (request) => {
    if (busy.current) return;
    busy.current = true;
    request()
      .catch(toastFailure)
      .finally(() => {
        busy.current = false;
      });
  };
}
