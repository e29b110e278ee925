import { useEffect } from "react";

const PULSES = { now: [200, 80, 200], next: [80], asked: [80, 60, 80] };

/** Vibrates, on a device that can, whenever `occasion` becomes a new one. */
export function useVibration(occasion: string | undefined, kind: keyof typeof PULSES): void {
  useEffect(() => {
    // A browser refuses, and complains, until the page has been touched.
    if (occasion && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(PULSES[kind]);
  }, [occasion, kind]);
}
