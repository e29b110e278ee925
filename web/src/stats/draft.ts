import { randomKey } from "../api/client";
import type { Attack, RulesetInfo, Stats } from "../api/types";
import { optionalNumber, textOf } from "../ui/numbers";

export interface DamageDraft {
  key: string;
  roll: string;
  type: string;
}

export interface AttackDraft {
  key: string;
  name: string;
  roll: string;
  ranged: boolean;
  fumbleRange: string;
  damage: DamageDraft[];
}

/** A stat block as it is typed. Fields that aren't here are never sent, and so are kept. */
export interface StatsDraft {
  maxHp: string;
  defense: string;
  initiative: string;
  soak: string;
  armorType: string;
  level: string;
  resistances: string;
  vulnerabilities: string;
  immunities: string;
  saves: Record<string, string>;
  attacks: AttackDraft[];
}

export function damageDraft(roll = "", type = ""): DamageDraft {
  return { key: randomKey(), roll, type };
}

export function attackDraft(rules: RulesetInfo, name = ""): AttackDraft {
  return {
    key: randomKey(),
    name,
    roll: rules.exampleRoll,
    ranged: false,
    fumbleRange: "",
    damage: [damageDraft(rules.exampleDamage)],
  };
}

export function draftOf(stats: Stats, rules: RulesetInfo): StatsDraft {
  const saves = [...rules.saves, ...Object.keys(stats.saves ?? {})];
  return {
    maxHp: textOf(stats.maxHp),
    defense: textOf(stats.defense),
    initiative: textOf(stats.initiative),
    soak: textOf(stats.soak),
    armorType: textOf(stats.armorType),
    level: textOf(stats.level),
    resistances: textOf(stats.resistances?.join(", ")),
    vulnerabilities: textOf(stats.vulnerabilities?.join(", ")),
    immunities: textOf(stats.immunities?.join(", ")),
    saves: Object.fromEntries(saves.map((save) => [save, textOf(stats.saves?.[save])])),
    attacks: (stats.attacks ?? []).map((attack) => ({
      key: randomKey(),
      name: attack.name,
      roll: attack.roll,
      ranged: attack.ranged ?? false,
      fumbleRange: textOf(attack.fumbleRange),
      damage: attack.damage?.length
        ? attack.damage.map(({ roll, type }) => damageDraft(roll, textOf(type)))
        : [damageDraft()],
    })),
  };
}

function list(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

function filledAttack({ name, roll, ranged, fumbleRange, damage }: AttackDraft): Attack {
  return {
    name,
    roll,
    ranged,
    fumbleRange: optionalNumber("A fumble range", fumbleRange),
    damage: damage
      .filter((part) => part.roll.trim() !== "")
      .map((part) => ({ roll: part.roll, type: part.type.trim() || undefined })),
  };
}

export function filledStats(draft: StatsDraft): Stats {
  const saves = Object.entries(draft.saves).flatMap(([save, text]): [string, number][] => {
    const bonus = optionalNumber(`The ${save} save`, text);
    return bonus === undefined ? [] : [[save, bonus]];
  });
  return {
    maxHp: optionalNumber("Max HP", draft.maxHp),
    defense: optionalNumber("Defense", draft.defense),
    initiative: draft.initiative.trim() || undefined,
    soak: draft.soak.trim() || undefined,
    armorType: optionalNumber("Armour type", draft.armorType),
    level: optionalNumber("Level", draft.level),
    resistances: list(draft.resistances),
    vulnerabilities: list(draft.vulnerabilities),
    immunities: list(draft.immunities),
    saves: Object.fromEntries(saves),
    attacks: draft.attacks.map(filledAttack),
  };
}

/** The fields that were edited, with null for those that were cleared; nothing if none was. */
export function changedStats(before: StatsDraft, after: StatsDraft): Stats | undefined {
  const old = new Map(Object.entries(filledStats(before)));
  const changes = Object.entries(filledStats(after))
    .filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(old.get(field)))
    .map(([field, value]) => [field, value ?? null]);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
