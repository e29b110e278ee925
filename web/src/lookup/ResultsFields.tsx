import type { ReactNode } from "react";
import { randomKey } from "../api/keys";
import type { Injury } from "../api/types";
import { ItemList } from "../editor/ItemList";
import { Field } from "../ui/Field";
import { optionalNumber, textOf } from "../ui/numbers";

const AMOUNTS = [
  ["hits", "Hits"],
  ["bleeding", "Hits a round"],
  ["stun", "Rounds stunned"],
  ["noParry", "Rounds of no parry"],
  ["mustParry", "Rounds it must parry"],
  ["diesIn", "Dies in", "0 is at once"],
  ["penalty", "Penalty"],
  ["penaltyRounds", "Penalty's rounds", "Until healed"],
  ["bonus", "Attacker's bonus"],
  ["bonusRounds", "Bonus's rounds", "1"],
] as const;

type ResultDraft = Partial<Record<keyof Injury, number | string | null>> & { key: string };

export function resultDraft(injury?: Injury): ResultDraft {
  return { ...injury, key: randomKey() };
}

export function filledResult(draft: ResultDraft): Injury {
  const injury: Injury = { label: textOf(draft.label).trim() || undefined };
  for (const [part, label] of AMOUNTS) injury[part] = optionalNumber(label, textOf(draft[part]));
  return injury;
}

interface Props {
  results: ResultDraft[];
  onChange: (results: ResultDraft[]) => void;
}

/** What a critical does, as numbers. Of several, the first is applied and the others are offered. */
export function ResultsFields({ results, onChange }: Props): ReactNode {
  return (
    <ItemList noun="alternative" items={results} blank={resultDraft} onChange={onChange}>
      {({ item, change, remove }) => (
        <>
          {(results.length > 1 || item.label != null) && (
            <div className="row bottom">
              <Field
                label="When it applies"
                placeholder="With a helmet"
                value={textOf(item.label)}
                onChange={(label) => change({ label })}
              />
              {remove}
            </div>
          )}
          <div className="fields lookup-amounts">
            {AMOUNTS.map(([part, label, placeholder]) => (
              <Field
                key={part}
                label={label}
                placeholder={placeholder}
                inputMode="numeric"
                value={textOf(item[part])}
                onChange={(text) => change({ [part]: text })}
              />
            ))}
          </div>
        </>
      )}
    </ItemList>
  );
}
