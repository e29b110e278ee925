import type { ReactNode } from "react";
import type { Usable } from "../actions/usable";
import { api, byId, unwrap } from "../api/client";
import { useStances } from "../api/queries";
import type { Combatant, Encounter, Move } from "../api/types";
import { useTable } from "../table/table";
import { useCommands } from "../table/useCommands";
import { actionsOf } from "../targets/aim";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { messageOf } from "../ui/Form";
import { roughPercent } from "../ui/text";
import { useAction } from "../ui/useAction";
import { remedyFor } from "./remedy";
import { SEED } from "./useForecast";
import { useSearch } from "./useSearch";
import { marginText } from "./Verdict";
import "./proposals.css";

const NAMES = new Intl.ListFormat("en-GB");

interface Props {
  encounter: Encounter;
  actor: Combatant;
  onClose: () => void;
}

/** A spell's level is news only above its own. Any other action's is how many times it is paid for. */
function strengthOf({ action, level }: Move, actions: Usable[]): string {
  const spellLevel = actions.find(({ name }) => name === action)?.spellLevel;
  if (level === null || level <= (spellLevel ?? 1)) return "";
  return spellLevel == null ? ` × ${level}` : ` at level ${level}`;
}

export default function BestMoves({ encounter, actor, onClose }: Props): ReactNode {
  const { data: stances } = useStances(useTable().campaign.id);
  const { send } = useCommands(encounter.id);
  const once = useAction();
  const combatantId = actor.id;
  const { answer, error, retry } = useSearch(`${combatantId} ${encounter.version}`, (signal) => {
    const body = { combatantId, seed: SEED };
    return unwrap(api.POST("/api/encounters/{id}/moves", { ...byId(encounter.id), body, signal }));
  });

  const newStance = ({ stance }: Move): string | undefined =>
    stance && stance !== actor.stance ? stance : undefined;

  function describe(move: Move): string {
    const others = encounter.combatants.filter(({ id }) => move.targetIds.includes(id));
    const isOwn = others.every(({ id }) => id === combatantId);
    const stance = stances?.find(({ id }) => id === newStance(move));
    return [
      move.action,
      strengthOf(move, actionsOf(encounter, actor)),
      isOwn ? "" : ` on ${NAMES.format(others.map(({ name }) => name))}`,
      stance ? `, in the ${stance.name} stance` : "",
    ].join("");
  }

  async function make(move: Move): Promise<void> {
    const { action, targetIds, level } = move;
    const stance = newStance(move);
    onClose();
    if (stance) await send({ type: "setStance", combatantId, stance });
    await send({ type: "useAction", combatantId, action, targetIds, level });
  }

  return (
    <Dialog title={`${actor.name}'s best moves`} onClose={onClose}>
      <p role="status">
        {error !== undefined && (remedyFor(error) ?? messageOf(error))}
        {!answer && error === undefined && "Fighting each one out…"}
        {answer?.moves.length === 0 &&
          `${actor.name} has nothing left to do this turn that a forecast can play.`}
        {answer?.stoppedEarly && "Time ran out, so these rest on fewer fights. "}
        {answer?.moves[0] &&
          "The best for its side comes first, with the party's chance of winning after it."}
      </p>
      {error !== undefined && !remedyFor(error) && <Button onClick={retry}>Try again</Button>}
      <ol className="proposals" aria-label="Moves">
        {answer?.moves.map((move, place) => (
          <li key={JSON.stringify(move)}>
            <span>{describe(move)}</span>
            <span>
              <b>{roughPercent(move.partyWins)}</b> <small>{marginText(move.margin)}</small>
            </span>
            <Button
              tone={place === 0 ? "primary" : undefined}
              aria-label={`Do it: ${describe(move)}`}
              onClick={() => once(() => make(move))}
            >
              Do it
            </Button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
