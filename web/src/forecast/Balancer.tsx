import { type ReactNode, useEffect, useRef, useState } from "react";
import { api, byId, unwrap } from "../api/client";
import type { Command, Encounter } from "../api/types";
import { useCommands } from "../table/useCommands";
import { Button } from "../ui/Button";
import { messageOf } from "../ui/Form";
import { toast } from "../ui/Toasts";
import { roughPercent } from "../ui/text";
import { useAction } from "../ui/useAction";
import { SEED, type Tactics } from "./useForecast";
import { useSearch } from "./useSearch";
import "./proposals.css";

/** The party's chance of winning at each. */
const DIFFICULTIES = [
  ["Easy", 0.98],
  ["Fair", 0.9],
  ["Hard", 0.75],
  ["Deadly", 0.5],
] as const;

interface Props {
  encounter: Encounter;
  tactics: Tactics;
  onApplied: () => void;
}

export function Balancer({ encounter, tactics, onApplied }: Props): ReactNode {
  const [wanted, setWanted] = useState<number>();
  const { send } = useCommands(encounter.id);
  const box = useRef<HTMLDivElement>(null);
  const once = useAction();
  const question = wanted === undefined ? undefined : JSON.stringify([encounter.version, wanted, tactics]);
  const { answer, error, retry } = useSearch(question, (signal) => {
    const body = { ...tactics, partyWins: wanted ?? 1, seed: SEED };
    return unwrap(api.POST("/api/encounters/{id}/balance", { ...byId(encounter.id), body, signal }));
  });

  // The dial is often at the foot of what is in sight, and what it leads to is below that.
  useEffect(() => {
    if (wanted !== undefined) box.current?.scrollIntoView({ block: "nearest" });
  }, [wanted, answer, error]);

  async function apply(label: string, commands: Command[]): Promise<void> {
    if (!(await send({ type: "batch", commands }))) return;
    setWanted(undefined);
    onApplied();
    toast(`${label}: done. Undo takes it all back.`);
  }

  return (
    <>
      <div className="dial row">
        <h4 className="eyebrow">Make it</h4>
        <fieldset className="row grow" aria-label="How hard the fight should be">
          {DIFFICULTIES.map(([name, share]) => (
            <Button key={name} aria-pressed={share === wanted} onClick={() => setWanted(share)}>
              {name} <small>{roughPercent(share)}</small>
            </Button>
          ))}
        </fieldset>
      </div>
      <div ref={box} className="balancer">
        <div role="status">
          {question && !answer && error === undefined && <small>Trying changes to the foes…</small>}
          {error !== undefined && messageOf(error)}
          {answer?.stoppedEarly && <small>Time ran out, so there may be nearer ones.</small>}
        </div>
        {error !== undefined && <Button onClick={retry}>Try again</Button>}
        {answer && (
          <ul className="proposals" aria-label="Suggested changes">
            {answer.options.map(({ label, commands, partyWins }) => (
              <li key={label}>
                <span>{label}</span>
                <b>{roughPercent(partyWins)}</b>
                {commands.length > 0 && (
                  <Button aria-label={`Apply: ${label}`} onClick={() => once(() => apply(label, commands))}>
                    Apply
                  </Button>
                )}
              </li>
            ))}
          </ul>
        )}
      </div>
    </>
  );
}
