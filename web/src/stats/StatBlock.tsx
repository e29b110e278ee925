import { Fragment, type ReactNode } from "react";
import type { ActionButton, DamagePart, RulesetInfo, SheetBonus, Stats } from "../api/types";
import { useTable } from "../table/table";
import { capitalised, signed } from "../ui/text";
import { attackTable } from "./attackTable";
import { Bonuses } from "./Bonuses";
import { multiattackText, toldText, usesText } from "./describe";
import { ProseSections } from "./ProseSections";
import { plainDice, RollButton } from "./RollButton";

function rollable(label: string, expression: string | null | undefined): [string, ReactNode] {
  return [label, expression && <RollButton {...plainDice(label, expression)} />];
}

/** The ruleset's own come first, as its books have them. */
function inOrder({ saves }: RulesetInfo, values: Record<string, number> = {}): [string, number][] {
  const place = (name: string): number => (saves.includes(name) ? saves.indexOf(name) : saves.length);
  return Object.entries(values).sort(([one], [other]) => place(one) - place(other));
}

function facts(stats: Stats, rules: RulesetInfo): [string, ReactNode][] {
  const { profile, guards, spellcasting } = stats;
  const all: [string, ReactNode][] = [
    ["Speed", profile?.speed],
    rollable("Hit dice", profile?.hitDice),
    [
      "Scores",
      inOrder(rules, profile?.scores)
        .filter(([name]) => !rules.scores.includes(name))
        .map(([name, score]) => `${capitalised(name)}\u00a0${score}`)
        .join(", "),
    ],
    ["Skills", profile?.skills],
    rollable("Dodge", guards?.dodge),
    rollable("Parry", guards?.parry),
    ["Block", guards?.block],
    rollable("Soak", stats.soak),
    ["Armor type", stats.armorType ?? (rules.mechanics.includes("tables") ? "not set" : null)],
    ["Resists", stats.resistances?.join(", ")],
    ["Vulnerable", stats.vulnerabilities?.join(", ")],
    ["Immune", [...(stats.immunities ?? []), ...(stats.conditionImmunities ?? [])].join(", ")],
    ["Remember", stats.reminders?.map(({ text }) => text).join("; ")],
    ["Senses", profile?.senses],
    ["Languages", profile?.languages],
    ["Level", stats.level],
    ["Challenge", stats.challenge],
    ["Spell save DC", spellcasting?.dc],
    ["Spell attack", spellcasting?.attack != null ? signed(spellcasting.attack) : null],
    ["Multiattack", multiattackText(stats.multiattack)],
    ["Legendary", stats.legendaryActions && `${stats.legendaryActions} actions a round`],
  ];
  return all.filter(([, value]) => value != null && value !== "");
}

interface DamageProps {
  name: string;
  parts: DamagePart[] | undefined;
  ofAttack?: boolean;
}

function Damage({ name, parts = [], ofAttack }: DamageProps): ReactNode {
  return parts.map(({ roll, type }, index) => (
    <Fragment key={index}>
      {index === 0 ? " · " : " + "}
      <RollButton
        {...plainDice(`${name} damage`, roll)}
        {...(ofAttack && { roll: { type: "damage", name, part: index } })}
      />{" "}
      {type}
    </Fragment>
  ));
}

function Lines({ title, lines }: { title: string; lines: [string, ReactNode][] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <section className="stack tight">
      <h3 className="stat-heading">{title}</h3>
      {lines.map(([name, text]) => (
        <p key={name} className="stat-attack">
          <strong>{name}</strong>
          <span className="muted">{text}</span>
        </p>
      ))}
    </section>
  );
}

interface Props {
  stats: Stats;
  /** Off on a character's sheet, which has its saves and scores further up. */
  withBonuses?: boolean;
  scoreBonuses?: SheetBonus[];
  /** On where the actions already have buttons, which aim them. */
  foldActions?: boolean;
  /** The server's words for what it can do and has. Each is left out where it shows elsewhere. */
  buttons?: ActionButton[];
  traits?: { name: string; summary: string }[] | null;
  resources?: { name: string; max: number; left: number }[] | null;
}

/** It goes inside a `Rollable`. */
export function StatBlock({
  stats,
  withBonuses = true,
  foldActions,
  scoreBonuses = [],
  buttons = [],
  traits,
  resources,
}: Props): ReactNode {
  const { attacks = [], saveActions = [], abilities = [], prose = [], profile } = stats;
  const { rules } = useTable().campaign;
  const listed = facts(stats, rules);
  if (resources?.length)
    listed.push([
      "Resources",
      resources.map(({ name, left, max }) => `${name}: ${left < max ? `${left} of ` : ""}${max}`).join(", "),
    ]);
  const untold = ({ name }: { name: string }): boolean => !prose.some((one) => one.name.startsWith(name));
  const summaryOf = (name: string): ReactNode => (
    <small className="stat-rider">{buttons.find((one) => one.name === name)?.summary}</small>
  );
  const hasButton = (name: string): boolean => stats.actions?.some((one) => one.name === name) ?? false;
  const ofKind = (kind: ActionButton["kind"]): ActionButton[] =>
    foldActions ? [] : buttons.filter((one) => one.kind === kind);
  const told = (button: ActionButton): [string, ReactNode] => [button.name, toldText(button, abilities)];
  const actions = (
    <>
      <Lines
        title="Attacks"
        lines={attacks.map(({ name, roll, ranged, damage, onHit, table }) => [
          name,
          <Fragment key={name}>
            <RollButton roll={{ type: "attack", name }} label={`${name} to hit`} shown={roll} />
            {table && ` · ${attackTable(rules, table) ?? table} table `}
            {table && !attackTable(rules, table) && <span className="badge bad">Missing</span>}
            <Damage name={name} parts={damage} ofAttack /> {ranged && <span className="badge">Ranged</span>}
            {onHit && summaryOf(name)}
          </Fragment>,
        ])}
      />
      <Lines
        title="Save actions"
        lines={saveActions.map(({ name, save, dc, damage, onFail }) => [
          name,
          <Fragment key={name}>
            {capitalised(save)} {dc}
            <Damage name={name} parts={damage} />
            {onFail && summaryOf(name)}
          </Fragment>,
        ])}
      />
    </>
  );
  return (
    <>
      {withBonuses && (
        <>
          <Bonuses type="ability" bonuses={scoreBonuses} />
          <Bonuses
            type="save"
            bonuses={inOrder(rules, stats.saves).map(([name, bonus]) => ({ name, bonus }))}
          />
        </>
      )}
      {listed.length > 0 && (
        <dl className="facts">
          {listed.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {foldActions && attacks.length + saveActions.length > 0 ? (
        <details>
          <summary>Roll without a target</summary>
          <div className="stack">{actions}</div>
        </details>
      ) : (
        actions
      )}
      <Lines title="More actions" lines={ofKind("action").map(told)} />
      <Lines
        title="Spells"
        lines={ofKind("spell")
          .toSorted((one, other) => (one.spellLevel ?? 0) - (other.spellLevel ?? 0))
          .map(told)}
      />
      <Lines title="Features" lines={(traits ?? []).map(({ name, summary }) => [name, summary])} />
      <Lines
        title="Abilities"
        lines={abilities
          .filter((one) => untold(one) && !hasButton(one.name))
          .map((one) => [one.name, usesText(one)])}
      />
      {prose.length > 0 && <ProseSections stats={stats} />}
      {profile?.credit && <small>{profile.credit}</small>}
    </>
  );
}
