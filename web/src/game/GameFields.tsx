import { type ReactNode, useState } from "react";
import { FoldedList } from "../editor/FoldedList";
import type { EffectDraft } from "../sentences/draft";
import { ConditionSentence } from "../sentences/EffectSentence";
import { Caution } from "../stats/Caution";
import { commaList, rollsPools, sameName } from "../stats/draftValues";
import { TableContext, useTable } from "../table/table";
import { binder } from "../ui/binder";
import { Field } from "../ui/Field";
import { Group } from "../ui/Group";
import { SelectField } from "../ui/SelectField";
import { capitalised } from "../ui/text";
import { concentrationSaveOf, type GameDraft, hasLevels } from "./draft";
import { useBuiltInGames } from "./queries";

interface Props {
  draft: GameDraft;
  change: (part: Partial<GameDraft>) => void;
}

const AT_ZERO = [
  { value: "deathSaves", label: "Is dying, and makes death saves" },
  { value: "down", label: "Is down until healed" },
  { value: "dead", label: "Is dead" },
] as const;

const HARM = [
  { value: "points", label: "Body points" },
  { value: "levels", label: "Wound levels" },
] as const;

const CONDITION_STARTS: [string, EffectDraft][] = [
  ["A penalty", { name: "", modifiers: { attack: "-1" } }],
  ["Can't act", { name: "", incapacitates: true }],
  ["Damage each turn", { name: "", eachTurn: { edge: "start", damage: "" } }],
  ["Something else", { name: "" }],
];

export function NameFields({ draft, change }: Props): ReactNode {
  const bound = binder(draft, change);
  const typed = commaList(draft.saves);
  const dropped = useTable().campaign.rules.saves.filter((save) => !typed.some((one) => sameName(one, save)));
  return (
    <>
      <Field label="Game's name" required {...bound("name")} />
      <div className="fields roomy">
        <Field label="Defense's name" help="Such as AC." required {...bound("defenseLabel")} />
        <Field label="Usual defense" help="A player's first guess at a foe's." {...bound("usualDefense")} />
      </div>
      <Field label="Saves" help="With commas between." {...bound("saves")} />
      <Caution>
        {dropped.length > 0 &&
          `Sheets and creatures keep their bonuses for ${dropped.map(capitalised).join(", ")}, and actions that call for ${dropped.length > 1 ? "those" : "it"} still do. A save with a new name is +0 on each until you type its bonus.`}
      </Caution>
      <Field label="Damage types" help="With commas between." {...bound("damageTypes")} />
    </>
  );
}

export function FightFields({ draft, change }: Props): ReactNode {
  const bound = binder(draft, change);
  const { rules, ruleset } = useTable().campaign;
  const looksUp = rules.mechanics.includes("tables");
  const rollsD20 = rules.mechanics.includes("advantage");
  const [opened] = useState(draft);
  const sameDice = useBuiltInGames().data?.filter((one) => one.ruleset === ruleset) ?? [];
  const vitalities = [opened.vitality, ...sameDice.map(({ game }) => game.vitality)];
  const ways = { points: vitalities.find((one) => !hasLevels(one)), levels: vitalities.find(hasLevels) };
  const saves = commaList(draft.saves).map((value) => ({ value, label: `${capitalised(value)} save` }));
  const number = { placeholder: "None", inputMode: "numeric" } as const;

  /** A built-in name may say how harm is counted, so it follows. */
  function countHarm(vitality = draft.vitality): void {
    const isBuiltInName = sameDice.some(({ game }) => game.name === draft.name);
    const like = sameDice.find(({ game }) => hasLevels(game.vitality) === hasLevels(vitality));
    change({ vitality, name: isBuiltInName && like ? like.game.name : draft.name });
  }

  return (
    <>
      <Group
        title="Attacks"
        help={looksUp ? "They are looked up in your tables." : "An attack hits when it meets the defense."}
      >
        {!looksUp && (
          <div className="fields roomy">
            {!rollsPools(rules) && (
              <>
                <Field
                  label="Natural hit"
                  help="This face is always a critical."
                  {...number}
                  {...bound("naturalHit")}
                />
                <Field
                  label="Natural miss"
                  help="This face always misses."
                  {...number}
                  {...bound("naturalMiss")}
                />
              </>
            )}
            <Field
              label="Critical margin"
              help="Beating the defense by this much is a critical."
              {...number}
              {...bound("criticalMargin")}
            />
          </div>
        )}
      </Group>
      <Group title="Being hurt">
        {ways.points && ways.levels && (
          <SelectField
            label="Harm is counted in"
            options={HARM}
            value={hasLevels(draft.vitality) ? "levels" : "points"}
            onChange={(way) => countHarm(ways[way])}
          />
        )}
        {!hasLevels(draft.vitality) && (
          <SelectField
            label="At 0 hit points, a party member"
            options={AT_ZERO.filter(({ value }) => rollsD20 || value !== "deathSaves")}
            value={draft.atZero}
            onChange={(atZero) => change({ atZero })}
          />
        )}
        {(rollsD20 || opened.concentrationSave !== "") && (
          <SelectField
            label="To keep concentrating after damage"
            options={[{ value: "", label: "The game has no concentration" }, ...saves]}
            value={concentrationSaveOf(draft) ?? ""}
            onChange={(concentrationSave) => change({ concentrationSave })}
          />
        )}
      </Group>
      {!rollsD20 && (
        <small>
          The game's other numbers, such as its penalties, are in its file. Download it in Settings, change
          it, and load it again.
        </small>
      )}
    </>
  );
}

/** Its sentences offer the names as they are typed, and not as they were saved. */
export function ConditionsFields({ draft, change }: Props): ReactNode {
  const table = useTable();
  const rules = {
    ...table.campaign.rules,
    defenseLabel: draft.defenseLabel,
    saves: commaList(draft.saves.toLowerCase()),
    damageTypes: commaList(draft.damageTypes.toLowerCase()),
    conditions: draft.conditions.map(({ name }) => name.trim().toLowerCase()).filter(Boolean),
  };
  return (
    <Group title="Conditions" help="Effects that the table knows by name, and adds with a tap.">
      <TableContext value={{ ...table, campaign: { ...table.campaign, rules } }}>
        <FoldedList
          noun="condition"
          items={draft.conditions}
          starts={CONDITION_STARTS}
          onChange={(conditions) => change({ conditions })}
        >
          {(effect, changeEffect) => <ConditionSentence effect={effect} change={changeEffect} />}
        </FoldedList>
      </TableContext>
    </Group>
  );
}
