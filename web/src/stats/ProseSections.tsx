import type { ReactNode } from "react";
import type { Attack, Prose, Stats } from "../api/types";
import { RollButton } from "./RollButton";

/** Dice, or a bonus to hit. One group, so that `split` leaves the matches at the odd places. */
const ROLLABLE = /(\b\d*d\d+\b(?: ?[+−–-] ?\d+\b)?|[+−–-]\d+(?= to hit|, (?:reach|range)))/;

function Paragraph({ prose: { name, text }, attacks }: { prose: Prose; attacks: Attack[] }): ReactNode {
  const label = name.replace(/ \(.*\)$/, "") || "Roll";

  function expressionOf(written: string): string | undefined {
    const plain = written.replaceAll(" ", "").replace(/[−–]/, "-");
    if (plain.includes("d")) return plain;
    // Only the attack knows which die its bonus goes with.
    return attacks.find((attack) => attack.name.startsWith(label) && attack.roll.endsWith(plain))?.roll;
  }

  return (
    <p className="prose stat-prose">
      {name && <strong>{name}. </strong>}
      {text.split(ROLLABLE).map((piece, index) => {
        const expression = index % 2 === 1 && expressionOf(piece);
        if (!expression) return piece;
        return (
          <RollButton key={index} expression={expression} label={label}>
            {piece}
          </RollButton>
        );
      })}
    </p>
  );
}

export default function ProseSections({ stats: { prose = [], attacks = [] } }: { stats: Stats }): ReactNode {
  return [...new Set(prose.map(({ section }) => section))].map((section) => (
    <section key={section} className="stack tight">
      {section && <h3 className="stat-heading">{section}</h3>}
      {prose
        .filter((one) => one.section === section)
        .map((one) => (
          <Paragraph key={`${one.name} ${one.text}`} prose={one} attacks={attacks} />
        ))}
    </section>
  ));
}
