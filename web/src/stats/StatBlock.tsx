import { Fragment, lazy, type ReactNode, Suspense } from "react";
import type { DamagePart, Stats } from "../api/types";
import { useTable } from "../play/table";
import { capitalised, signed } from "../ui/text";
import { multiattackText, usesText } from "./describe";
import { RollButton } from "./RollButton";

const ProseSections = lazy(() => import("./ProseSections"));

function rollable(label: string, expression: string | null | undefined): [string, ReactNode] {
  return [label, expression && <RollButton expression={expression} label={label} />];
}

function facts(stats: Stats): [string, ReactNode][] {
  const { profile, guards } = stats;
  const all: [string, ReactNode][] = [
    ["Speed", profile?.speed],
    rollable("Hit dice", profile?.hitDice),
    [
      "Saves",
      Object.entries(stats.saves ?? {})
        .filter(([save]) => profile?.scores?.[save] === undefined)
        .map(([save, bonus]) => `${capitalised(save)}\u00a0${signed(bonus)}`)
        .join(", "),
    ],
    ["Skills", profile?.skills],
    rollable("Dodge", guards?.dodge),
    rollable("Parry", guards?.parry),
    ["Block", guards?.block],
    rollable("Soak", stats.soak),
    ["Armour type", stats.armorType],
    ["Resists", stats.resistances?.join(", ")],
    ["Vulnerable", stats.vulnerabilities?.join(", ")],
    ["Immune", [...(stats.immunities ?? []), ...(stats.conditionImmunities ?? [])].join(", ")],
    ["Remember", stats.reminders?.map(({ text }) => text).join("; ")],
    ["Senses", profile?.senses],
    ["Languages", profile?.languages],
    ["Level", stats.level],
    ["Challenge", stats.challenge],
    ["Multiattack", multiattackText(stats.multiattack)],
    ["Legendary", stats.legendaryActions && `${stats.legendaryActions} actions a round`],
  ];
  return all.filter(([, value]) => value != null && value !== "");
}

function Scores({ stats: { profile, saves } }: { stats: Stats }): ReactNode {
  const { rules } = useTable().campaign;
  const scores = profile?.scores ?? {};
  const names = [...new Set([...rules.saves, ...Object.keys(scores)])].filter((name) => name in scores);
  if (names.length === 0) return null;
  return (
    <dl className="scores">
      {names.map((name) => (
        <div key={name}>
          <dt className="eyebrow">{name}</dt>
          <dd>
            {scores[name]}
            {saves?.[name] !== undefined && <small>save {signed(saves[name])}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Damage({ name, parts = [] }: { name: string; parts: DamagePart[] | undefined }): ReactNode {
  return parts.map(({ roll, type }, index) => (
    <Fragment key={index}>
      {index === 0 ? " · " : " + "}
      <RollButton expression={roll} label={`${name} damage`} /> {type}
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

export function StatBlock({ stats }: { stats: Stats }): ReactNode {
  const { attacks = [], saveActions = [], abilities = [], prose = [], profile } = stats;
  const listed = facts(stats);
  const untold = ({ name }: { name: string }): boolean => !prose.some((one) => one.name.startsWith(name));
  return (
    <>
      <Scores stats={stats} />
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
      <Lines
        title="Attacks"
        lines={attacks.map(({ name, roll, ranged, damage }) => [
          name,
          <Fragment key={name}>
            <RollButton expression={roll} label={name} />
            <Damage name={name} parts={damage} /> {ranged && <span className="badge">Ranged</span>}
          </Fragment>,
        ])}
      />
      <Lines
        title="Save actions"
        lines={saveActions.filter(untold).map(({ name, save, dc, damage }) => [
          name,
          <Fragment key={name}>
            {capitalised(save)} {dc}
            <Damage name={name} parts={damage} />
          </Fragment>,
        ])}
      />
      <Lines title="Abilities" lines={abilities.filter(untold).map((one) => [one.name, usesText(one)])} />
      <Suspense>{prose.length > 0 && <ProseSections stats={stats} />}</Suspense>
      {profile?.credit && <small>{profile.credit}</small>}
    </>
  );
}
