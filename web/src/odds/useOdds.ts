import { useEffect, useState } from "react";
import type { Odds } from "../api/types";
import { useStable } from "../ui/useStable";

const TYPING_GAP_MS = 120;
/** Half-typed dice are nearly always wrong, so a refusal waits for a real pause. */
const PAUSE_MS = 900;

interface LiveOdds {
  /** The last odds that arrived. They stay while the next are on their way, so that nothing jumps. */
  odds?: Odds;
  stale: boolean;
  error?: unknown;
}

/** Asks again whenever `question` changes, and not at all while it is null. */
export function useOdds(question: string | null, ask: (signal: AbortSignal) => Promise<Odds>): LiveOdds {
  const [answer, setAnswer] = useState<{ question: string; odds?: Odds; error?: unknown }>();
  const askNow = useStable(ask);

  useEffect(() => {
    if (question === null) return;
    const asking = new AbortController();
    const { signal } = asking;
    let timer = setTimeout(async () => {
      try {
        const odds = await askNow(signal);
        if (!signal.aborted) setAnswer({ question, odds });
      } catch (error) {
        if (!signal.aborted) timer = setTimeout(() => setAnswer({ question, error }), PAUSE_MS);
      }
    }, TYPING_GAP_MS);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [question, askNow]);

  const stale = answer?.question !== question;
  return { odds: answer?.odds, stale, error: stale ? undefined : answer?.error };
}
