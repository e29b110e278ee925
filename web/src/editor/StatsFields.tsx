import { type ReactNode, useState } from "react";
import { ScopeContext } from "../sentences/scope";
import { Caution } from "../stats/Caution";
import { useTable } from "../table/table";
import { binder } from "../ui/binder";
import { Field } from "../ui/Field";
import { Group } from "../ui/Group";
import { type Section, Sections } from "../ui/Sections";
import { ActionsFields } from "./ActionsFields";
import { AttackFields } from "./AttackFields";
import { scopeOf } from "./actionsDraft";
import { attackDraft } from "./attackDraft";
import { DefenseFields, SoakField } from "./DefenseFields";
import type { StatsDraft } from "./draft";
import { ItemList } from "./ItemList";
import { NamedNumbers } from "./NamedNumbers";
import { RollField } from "./RollField";
import { SpecialFields } from "./SpecialFields";
import { SpellcastingFields } from "./SpellcastingFields";
import "./fields.css";

interface Props {
  draft: StatsDraft;
  onChange: (draft: StatsDraft) => void;
  /** Off where the form asks for it elsewhere. */
  withChallenge?: boolean;
  /** Asks for scores, and leaves out what only monsters and other games have, unless it is filled in. */
  forCharacter?: boolean;
  /** The editor's own sections, which come last. */
  more?: Section[];
  /** The editor's own fields, such as the name, which come first. */
  children: ReactNode;
}

function hasMonsterParts({ reminders, abilities, legendaryActions }: StatsDraft): boolean {
  const isMonsters = abilities.some(({ recharge, legendaryCost }) => recharge !== "" || legendaryCost !== "");
  return isMonsters || reminders.length > 0 || legendaryActions !== "";
}

export function StatsFields({
  draft,
  onChange,
  withChallenge = true,
  forCharacter = false,
  more = [],
  children,
}: Props): ReactNode {
  const { rules } = useTable().campaign;
  const change = (part: Partial<StatsDraft>): void => onChange({ ...draft, ...part });

  const [opened] = useState(draft);
  const asMonster = !forCharacter || hasMonsterParts(opened);
  const followsSrd = rules.mechanics.includes("srd");
  const looksUp = rules.mechanics.includes("tables");
  const byLevels = rules.mechanics.includes("woundLevels");
  const asksChallenge = (followsSrd && !forCharacter) || opened.challenge !== "";

  const bound = binder(draft, change);

  const basics = (
    <>
      {children}
      <div className="fields">
        {byLevels ? (
          <SoakField {...bound("soak")} />
        ) : (
          <Field label="Max HP" inputMode="numeric" {...bound("maxHp")} />
        )}
        <Field label={rules.defenseLabel} {...bound("defense")} />
        {looksUp && <Field label="Armor type" inputMode="numeric" {...bound("armorType")} />}
        <RollField
          label="Initiative"
          kind="initiative"
          placeholder={rules.defaultInitiative}
          {...bound("initiative")}
        />
        <Field label="Level" inputMode="numeric" {...bound("level")} />
        {withChallenge && asksChallenge && <Field label="Challenge" {...bound("challenge")} />}
      </div>
      {looksUp && draft.armorType.trim() === "" && (
        <Caution>With no armor type, attacks on it are left for the GM to look up.</Caution>
      )}
      <Group title="Attacks">
        <ItemList
          noun="attack"
          items={draft.attacks}
          blank={() => attackDraft(rules)}
          onChange={(attacks) => change({ attacks })}
        >
          {(props) => <AttackFields {...props} />}
        </ItemList>
      </Group>
      {forCharacter && rules.scores.length > 0 && (
        <Group
          title="Ability scores"
          help="Each gives an ability check, and a save unless you type another under Defenses."
        >
          <NamedNumbers noun="score" typed={draft.scores} onChange={(scores) => change({ scores })} />
        </Group>
      )}
    </>
  );

  const defenses = (
    <DefenseFields
      draft={draft}
      opened={opened}
      change={change}
      forCharacter={forCharacter}
      withReminders={asMonster}
    />
  );
  const special = <SpecialFields draft={draft} change={change} forCharacter={!asMonster} />;
  const spells = {
    title: "Spells",
    about: "Slots and spells",
    content: (
      <SpellcastingFields
        draft={draft.spellcasting}
        level={draft.level}
        onChange={(spellcasting) => change({ spellcasting })}
      />
    ),
  };
  return (
    <ScopeContext value={{ ...scopeOf(draft, change), forCharacter }}>
      <Sections
        sections={[
          { title: "Basics", about: `${byLevels ? "Soak" : "Hit points"} and attacks`, content: basics },
          { title: "Defenses", about: "Saves, guards, resistances", content: defenses },
          {
            title: "Actions",
            about: "Healing, buffs, traits",
            content: <ActionsFields draft={draft} change={change} />,
          },
          ...(followsSrd || opened.spellcasting ? [spells] : []),
          { title: "Special", about: "Multiattack, limited uses", content: special },
          ...more,
        ]}
      />
    </ScopeContext>
  );
}
