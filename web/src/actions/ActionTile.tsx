import { Brain, Flame, HeartPulse, type LucideIcon, Sparkles, Sword, Swords, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { costOf } from "../ui/text";
import { atLevel, briefly, type Chances, chancesText, dotted, type Usable } from "./usable";

export function iconOf(action: Pick<Usable, "kind" | "rollsAttack" | "heals" | "save">): LucideIcon {
  const { kind, rollsAttack, heals, save } = action;
  if (kind === "multiattack") return Swords;
  return rollsAttack ? Sword : heals ? HeartPulse : save ? Flame : Sparkles;
}

function costText({ name: own, costs, legendaryCost, kind, state }: Usable): string {
  return dotted(
    state.usesLeft != null && `${state.usesLeft} left`,
    (legendaryCost ?? 1) > 1 && `Costs ${legendaryCost}`,
    ...Object.entries(costs).map(
      ([name, cost]) =>
        kind !== "spell" && kind !== "hitDie" && name !== own && name !== `${own}s` && costOf(name, cost),
    ),
  );
}

interface Props {
  action: Usable;
  /** Absent where none stays chosen. */
  chosen?: boolean;
  /** Null while they are on their way, or when there are none, which keeps their room. */
  chances?: Chances | null;
  onClick: () => void;
}

/** One action's button. Its riders' odds, unless they are a critical's, take the place of its summary. A spell's has room for one line. */
export function ActionTile({ action, chosen, chances, onClick }: Props): ReactNode {
  const { name, kind, takes, concentrates, state } = action;
  const Icon = iconOf(action);
  const spell = kind === "spell";
  const cast = atLevel(action);
  const summary = briefly(cast);
  // The odds are those of one dart or ray.
  const times = cast.each && Number(cast.targets) > 1 ? `${cast.targets}×` : "";
  // After the cross, a guess's tilde would be read as a minus.
  const timed = (figure: string): string => figure.replace(/^~?/, `$&${times}`);
  const odds = state.ready ? chances : null;
  const gist = spell
    ? odds &&
      (odds.mean ? dotted(odds.value, timed(odds.mean)) : (odds.riders[0] ?? timed(chancesText(odds))))
    : !odds?.critical && odds?.riders.join(" · ");
  return (
    <button
      type="button"
      className="action"
      title={[state.why, summary, odds && chancesText(odds)].filter(Boolean).join("\n")}
      aria-pressed={chosen}
      data-ready={state.ready}
      onClick={onClick}
    >
      {!spell && <Icon />}
      <span>
        <strong>{name}</strong>{" "}
        <small data-odds={Boolean(gist)}>
          {spell && takes === "bonus" && <Zap role="img" aria-label="Bonus action." />}
          {concentrates && <Brain role="img" aria-label="Concentration." />}
          {state.why ?? dotted(costText(action), gist || summary)}
        </small>{" "}
        {!spell && chances !== undefined && (
          <small data-odds>
            {odds &&
              chancesText({ ...odds, mean: odds.critical ? undefined : odds.mean, levels: [], riders: [] })}
          </small>
        )}
      </span>
    </button>
  );
}
