import type { ReactNode } from "react";
import type { Combatant } from "../api/types";
import { HpBar } from "../ui/HpBar";
import { capitalised } from "../ui/text";

/** How full to draw the bar of someone whose numbers are secret. */
const ROUGH_SHARE = { healthy: 1, hurt: 0.75, bloodied: 0.35, down: 0 };

export function HitPoints({
  combatant: { hp, maxHp, tempHp, damageTaken, health },
}: {
  combatant: Combatant;
}): ReactNode {
  return (
    <>
      {hp == null ? (
        <small>{damageTaken ? `${damageTaken} taken` : capitalised(health)}</small>
      ) : (
        <span>
          <b>{hp}</b>
          <small>
            {" "}
            / {maxHp}
            {tempHp ? ` +${tempHp}` : ""}
          </small>
        </span>
      )}
      <HpBar share={hp != null && maxHp ? hp / maxHp : ROUGH_SHARE[health]} health={health} />
    </>
  );
}
