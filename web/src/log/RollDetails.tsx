import type { ReactNode } from "react";
import type { RollResult } from "../api/types";
import { Die } from "../dice/Die";
import { Coded } from "../ui/Coded";

export function RollDetails({ result }: { result: RollResult }): ReactNode {
  return (
    <div className="roll-details">
      <div className="dice">
        {result.dice.map((die, index) => (
          <Die key={index} {...die} />
        ))}
      </div>
      <code>{result.breakdown}</code>
      {result.comment && <q>{result.comment}</q>}
      {result.notes?.map((note) => (
        <small key={note}>
          <Coded text={note} />
        </small>
      ))}
    </div>
  );
}
