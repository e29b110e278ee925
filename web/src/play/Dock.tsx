import { Dices, ScrollText, Swords } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Encounter } from "../api/types";
import { describe, headline, isRoll } from "../log/describe";
import type { Fate } from "../log/fates";
import type { Log } from "../log/store";
import { owns, useTable } from "./table";

const TABS = [
  { id: "sheet", label: "Sheet", icon: ScrollText },
  { id: "fight", label: "Fight", icon: Swords },
  { id: "log", label: "Log", icon: Dices },
] as const;

export type Tab = (typeof TABS)[number]["id"];

interface Props {
  tab: Tab;
  onTab: (tab: Tab) => void;
  encounter: Encounter | null;
  log: Log;
  fates: Map<string, Fate>;
}

/** A phone shows one panel at a time, so the turn and the latest roll ride above its tabs. */
export function Dock({ tab, onTab, encounter, log, fates }: Props): ReactNode {
  const table = useTable();
  const active = encounter?.combatants.find(({ id }) => id === encounter.activeId);
  const next = encounter?.combatants.find(({ id }) => id === encounter.nextId);
  const myTurn = owns(table, active) ? `${encounter?.round} ${active?.id}` : null;
  const idle = encounter?.phase === "rolling" ? "Initiative" : "No fight on";
  const roll = log.entries.find((entry) => isRoll(entry) && !fates.has(entry.id));

  useEffect(() => {
    if (myTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  }, [myTurn]);

  return (
    <nav className="dock" aria-label="Panels">
      <div className="glance">
        <button
          type="button"
          className="glance-turn"
          data-mine={myTurn !== null}
          onClick={() => onTab("fight")}
        >
          <span className="eyebrow clip">
            {active ? (!myTurn && owns(table, next) ? "You're next" : `Round ${encounter?.round}`) : "Turn"}
          </span>
          <strong className="clip">{myTurn ? "Your turn" : (active?.name ?? idle)}</strong>
        </button>
        <button type="button" className="glance-roll" onClick={() => onTab("log")}>
          <small>{roll ? describe(roll) : "No rolls yet"}</small>
          {roll && (
            <span key={roll.seq} className="total">
              {headline(roll)}
            </span>
          )}
        </button>
      </div>
      <div className="tabs">
        {TABS.map(({ id, label, icon: Icon }) => (
          <button key={id} type="button" aria-current={id === tab} onClick={() => onTab(id)}>
            <Icon />
            {label}
          </button>
        ))}
      </div>
    </nav>
  );
}
