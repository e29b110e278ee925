import type { ReactNode } from "react";
import type { Stats } from "../api/types";
import { capitalised, signed } from "../ui/text";
import { attackText } from "./describe";

function facts(stats: Stats): [string, string | number][] {
  const all: [string, string | number | null | undefined][] = [
    [
      "Saves",
      Object.entries(stats.saves ?? {})
        .map(([save, bonus]) => `${capitalised(save)}\u00a0${signed(bonus)}`)
        .join(", "),
    ],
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
