import type { ReactNode } from "react";
import type { Combatant, Encounter } from "../api/types";
import { HitPoints } from "../health/HitPoints";
import { useTable } from "../table/table";
import { onDemand } from "../ui/onDemand";

const ActorTools = onDemand(() => import("./ActorTools"));

interface Props {
  encounter: Encounter;
  actor: Combatant;
  onEdit: () => void;
}

export function ActorHead({ encounter, actor, onEdit }: Props): ReactNode {
  const { campaign, isGm } = useTable();
  const outOfTurn = encounter.phase === "running" && encounter.activeId !== actor.id;
  return (
    <div className="actor-head">
      <div className="actor-name">
        <h3>{actor.name}</h3>
        {isGm && outOfTurn && <span className="badge accent">Out of turn</span>}
      </div>
      {actor.defense != null && (
        <p className="actor-defense">
          <small className="clip" title={campaign.rules.defenseLabel}>
            {campaign.rules.defenseLabel}
          </small>{" "}
          <b>{actor.defense}</b>
        </p>
      )}
      <p className="actor-health">
        <span className="visually-hidden">{actor.wounds ? "Wound level" : "Hit points"}:</span>
        <HitPoints combatant={actor} />
      </p>
      {isGm && <ActorTools encounter={encounter} actor={actor} onEdit={onEdit} />}
    </div>
  );
}
