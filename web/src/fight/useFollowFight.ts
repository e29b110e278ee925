import { useEffect, useRef } from "react";
import type { Encounter } from "../api/types";
import { isUnderWay } from "../table/encounters";
import { owns, useTable } from "../table/table";
import { isDialogOpen, keysAreTaken } from "../ui/keysAreTaken";
import { useStable } from "../ui/useStable";

/** Takes a player from their sheet to a fight that begins, and back when their fight is over. */
export function useFollowFight(
  encounter: Encounter | null | undefined,
  onMove: (to: "sheet" | "fight") => void,
): void {
  const table = useTable();
  const move = useStable(onMove);
  const fought = encounter?.combatants.some((one) => owns(table, one));
  const phase = isUnderWay(encounter) ? "running" : (encounter?.phase ?? "none");
  const known = encounter !== undefined && !table.isGm;
  const last = useRef<typeof phase>(undefined);
  const to = phase === "ended" ? fought && "sheet" : phase !== "none" && "fight";

  useEffect(() => {
    if (!known) return;
    // A fight that was on when the page loaded is no news, and they may have chosen their sheet since.
    const isNews = last.current ? last.current !== phase : to === "sheet";
    last.current = phase;
    if (!isNews || !to) return;
    if (!keysAreTaken()) return move(to);
    // A dialog is waited for. A field isn't: the tap that leaves it would land on the other panel.
    if (to === "sheet" || !isDialogOpen()) return;
    const waiting = new MutationObserver(() => {
      if (isDialogOpen()) return;
      waiting.disconnect();
      if (!keysAreTaken()) move(to);
    });
    waiting.observe(document.body, { childList: true, subtree: true });
    return () => waiting.disconnect();
  }, [known, phase, to, move]);
}
