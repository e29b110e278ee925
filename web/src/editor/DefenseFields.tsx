import type { ReactNode } from "react";
import { useTable } from "../table/table";
import { binder } from "../ui/binder";
import { Field } from "../ui/Field";
import { Group } from "../ui/Group";
import type { StatsDraft } from "./draft";
import { ItemList } from "./ItemList";
import { NamedNumbers } from "./NamedNumbers";
import { ReminderFields } from "./ReminderFields";
import { reminderDraft } from "./reminderDraft";

export function SoakField(props: { value: string; onChange: (value: string) => void }): ReactNode {
  return <Field label="Soak" help="Dice, such as 3D" placeholder="None" notation {...props} />;
}

interface Props {
  draft: StatsDraft;
  /** As the editor found it, so that a field that came filled in stays once it is emptied. */
  opened: StatsDraft;
  change: (part: Partial<StatsDraft>) => void;
  forCharacter: boolean;
  withReminders: boolean;
}

export function DefenseFields({ draft, opened, change, forCharacter, withReminders }: Props): ReactNode {
  const { rules } = useTable().campaign;
  const bound = binder(draft, change);
  // With wound levels it is among the basics.
  const asksSoak =
    !rules.mechanics.includes("woundLevels") && (rules.mechanics.includes("soak") || opened.soak !== "");
  const asksConditions = rules.conditions.length > 0 || !forCharacter || opened.conditionImmunities !== "";
  return (
    <>
      {Object.keys(draft.saves).length > 0 && (
        <Group title="Saves">
          <NamedNumbers
            noun="save"
            placeholder={rules.scores.length > 0 ? "By score" : "0"}
            typed={draft.saves}
            onChange={(saves) => change({ saves })}
          />
        </Group>
      )}
      <Group title="Guards and armor">
        <div className="fields">
          <Field label="Dodge roll" placeholder="None" notation {...bound("dodge")} />
          <Field label="Parry roll" placeholder="None" notation {...bound("parry")} />
          <Field label="Shield value" placeholder="None" inputMode="numeric" {...bound("block")} />
          {asksSoak && <SoakField {...bound("soak")} />}
        </div>
      </Group>
      <Group title="Kinds of harm" help="Damage types or conditions, with commas between.">
        <div className="fields roomy">
          <Field label="Resistances" {...bound("resistances")} />
          <Field label="Vulnerabilities" {...bound("vulnerabilities")} />
          <Field label="Immunities" {...bound("immunities")} />
          {asksConditions && <Field label="Condition immunities" {...bound("conditionImmunities")} />}
        </div>
      </Group>
      {withReminders && (
        <Group
          title="Reminders"
          help="For a resistance that only sometimes counts. After a hit, the log offers it to the GM as one tap."
        >
          <ItemList
            noun="reminder"
            items={draft.reminders}
            blank={reminderDraft}
            onChange={(reminders) => change({ reminders })}
          >
            {(props) => <ReminderFields {...props} />}
          </ItemList>
        </Group>
      )}
    </>
  );
}
