import { useCallback, useLayoutEffect, useRef } from "react";

/** One identity for a handler that changes every render, so that memoised rows stay put. */
export function useStable<Args extends unknown[], Result>(
  handler: (...args: Args) => Result,
): (...args: Args) => Result {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args) => latest.current(...args), []);
}
