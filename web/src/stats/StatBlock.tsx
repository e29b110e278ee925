import type { ReactNode } from "react";
import type { Stats } from "../api/types";
import { capitalised, signed } from "../ui/text";
import { attackText, multiattackText, saveActionText, usesText } from "./describe";

function facts(stats: Stats): [string, string | number][] {
  const all: [string, string | number | null | undefined][] = [
    [
      "Saves",
      Object.entries(stats.saves ?? {})
        .map(([save, bonus]) => `${capitalised(save)}\u00a0${signed(bonus)}`)
        .join(", "),
    ],
    ["Multiattack", multiattackText(stats.multiattack)],
    ["Legendary", stats.legendaryActions && `${stats.legendaryActions} actions a round`],
    ["Dodge", stats.guards?.dodge],
    ["Parry", stats.guards?.parry],
    ["Block", stats.guards?.block],
    ["Soak", stats.soak],
    ["Armour type", stats.armorType],
    ["Resists", stats.resistances?.join(", ")],
    ["Vulnerable", stats.vulnerabilities?.join(", ")],
    ["Immune", [...(stats.immunities ?? []), ...(stats.conditionImmunities ?? [])].join(", ")],
    ["Speed", stats.profile?.speed],
    ["Senses", stats.profile?.senses],
    ["Level", stats.level],
    ["Challenge", stats.challenge],
  ];
  return all.flatMap(([label, value]) => (value == null || value === "" ? [] : [[label, value]]));
}

function Lines({ title, lines }: { title: string; lines: [string, string][] | undefined }): ReactNode {
  if (!lines?.length) return null;
  return (
    <section className="stack tight">
      <h3>{title}</h3>
      {lines.map(([name, text]) => (
        <p key={name} className="stat-attack">
          <strong>{name}</strong>
          <code className="muted">{text}</code>
        </p>
      ))}
    </section>
  );
}

export function StatBlock({ stats }: { stats: Stats }): ReactNode {
  const listed = facts(stats);
  return (
    <>
      {stats.attacks && stats.attacks.length > 0 && (
        <section className="stack tight">
          <h3>Attacks</h3>
          {stats.attacks.map((attack) => (
            <p key={attack.name} className="stat-attack">
              <strong>
                {attack.name} {attack.ranged && <span className="badge">Ranged</span>}
              </strong>
              <code className="muted">{attackText(attack)}</code>
            </p>
          ))}
        </section>
      )}
      <Lines
        title="Save actions"
        lines={stats.saveActions?.map((action) => [action.name, saveActionText(action)])}
      />
      <Lines title="Abilities" lines={stats.abilities?.map((ability) => [ability.name, usesText(ability)])} />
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
      {stats.prose?.map(({ section, name, text }) => (
        <p key={`${section} ${name}`} className="prose">
          <strong>{name}.</strong> {text}
        </p>
      ))}
    </>
  );
}
