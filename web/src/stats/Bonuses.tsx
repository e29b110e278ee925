import type { ReactNode } from "react";
import type { SheetBonus } from "../api/types";
import { capitalised, signed } from "../ui/text";
import { RollButton } from "./RollButton";

interface Props {
  type: "save" | "ability";
  bonuses: SheetBonus[];
}

/** A row of saves or scores, each of which rolls. */
export function Bonuses({ type, bonuses }: Props): ReactNode {
  if (bonuses.length === 0) return null;
  const title = type === "save" ? "Saves" : "Ability checks";
  return (
    <fieldset className="bonuses" data-short={bonuses.every(({ name }) => name.length <= 4)}>
      <legend className="eyebrow">{title}</legend>
      {bonuses.map(({ name, bonus, score }) => {
        const shown = signed(bonus);
        const label = `${capitalised(name)} ${type === "save" ? "save" : "check"}`;
        return (
          <RollButton key={name} className="bonus" roll={{ type, name }} label={label} shown={shown}>
            <small className="clip">
              {capitalised(name)} {score}
            </small>
            {shown}
          </RollButton>
        );
      })}
    </fieldset>
  );
}
