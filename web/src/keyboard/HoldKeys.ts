import { useLayoutEffect } from "react";

/** Stands in for a dialog that is loading, so that what is typed for it sets off no shortcut. */
export function HoldKeys(): null {
  useLayoutEffect(() => {
    const hold = (event: KeyboardEvent): void => event.stopPropagation();
    window.addEventListener("keydown", hold, true);
    return () => window.removeEventListener("keydown", hold, true);
  }, []);
  return null;
}
