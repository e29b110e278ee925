import { randomKey } from "../api/client";
import type { Ability, Attack, DamagePart, RulesetInfo, SaveAction, Stats } from "../api/types";
import { optionalNumber, requiredNumber, textOf } from "../ui/numbers";

const LAST = Number.MAX_SAFE_INTEGER;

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
  /** How often a multiattack makes it, and where in its order. */
  times: string;
  turn: number;
}

export interface SaveActionDraft {
  key: string;
  name: string;
  save: string;
  dc: string;
  halves: boolean;
  damage: DamageDraft[];
  targets: SaveAction["targets"];
}

export interface AbilityDraft {
  key: string;
  name: string;
  recharge: string;
  perDay: string;
  legendaryCost: string;
  /** A key, so that the link survives the attack being renamed. */
  attackKey: string;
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
  conditionImmunities: string;
  challenge: string;
  dodge: string;
  parry: string;
  block: string;
  legendaryActions: string;
  saveActions: SaveActionDraft[];
  abilities: AbilityDraft[];
}

export function damageDraft(roll = "", type = ""): DamageDraft {
  return { key: randomKey(), roll, type };
}

export function damageDrafts(parts: DamagePart[] | undefined): DamageDraft[] {
  return parts?.length ? parts.map(({ roll, type }) => damageDraft(roll, textOf(type))) : [damageDraft()];
}

export function saveActionDraft(action?: SaveAction): SaveActionDraft {
  return {
    key: randomKey(),
    name: textOf(action?.name),
    save: textOf(action?.save),
    dc: textOf(action?.dc),
    halves: action?.onSuccess !== "none",
    damage: damageDrafts(action?.damage),
    targets: action?.targets,
  };
}

export function abilityDraft(ability?: Ability, attackKey = ""): AbilityDraft {
  return {
    key: randomKey(),
    name: textOf(ability?.name),
    recharge: textOf(ability?.recharge),
    perDay: textOf(ability?.perDay),
    legendaryCost: textOf(ability?.legendaryCost),
    attackKey,
  };
}

function sameName(one: string, other: string | null | undefined): boolean {
  return one.toLowerCase() === other?.toLowerCase();
}

function attackDrafts({ attacks = [], multiattack = [] }: Stats): AttackDraft[] {
  return attacks.map(({ name, roll, ranged, fumbleRange, damage }) => {
    const parts = multiattack.filter(({ attack }) => sameName(name, attack));
    return {
      key: randomKey(),
      name,
      roll,
      ranged: ranged ?? false,
      fumbleRange: textOf(fumbleRange),
      damage: damageDrafts(damage),
      times: textOf(parts.reduce((sum, { count }) => sum + count, 0) || undefined),
      turn: parts[0] ? multiattack.indexOf(parts[0]) : LAST,
    };
  });
}

export function attackDraft(rules: RulesetInfo, name = ""): AttackDraft {
  return {
    key: randomKey(),
    name,
    roll: rules.exampleRoll,
    ranged: false,
    fumbleRange: "",
    damage: [damageDraft(rules.exampleDamage)],
    times: "",
    turn: LAST,
  };
}

export function draftOf(stats: Stats, rules: RulesetInfo): StatsDraft {
  const saves = [...rules.saves, ...Object.keys(stats.saves ?? {})];
  const attacks = attackDrafts(stats);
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
    attacks,
    conditionImmunities: textOf(stats.conditionImmunities?.join(", ")),
    challenge: textOf(stats.challenge),
    dodge: textOf(stats.guards?.dodge),
    parry: textOf(stats.guards?.parry),
    block: textOf(stats.guards?.block),
    legendaryActions: textOf(stats.legendaryActions),
    saveActions: (stats.saveActions ?? []).map(saveActionDraft),
    abilities: (stats.abilities ?? []).map((ability) =>
      abilityDraft(ability, attacks.find(({ name }) => sameName(name, ability.attack))?.key),
    ),
  };
}

function list(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

export function filledDamage(parts: DamageDraft[]): DamagePart[] {
  return parts
    .filter(({ roll }) => roll.trim() !== "")
    .map(({ roll, type }) => ({ roll, type: type.trim() || undefined }));
}

function filledSaveAction({ name, save, dc, halves, damage, targets }: SaveActionDraft): SaveAction {
  return {
    name,
    save,
    dc: requiredNumber("A save action's difficulty", dc),
    onSuccess: halves ? "half" : "none",
    damage: filledDamage(damage),
    targets,
  };
}

function filledAbility(ability: AbilityDraft, attacks: AttackDraft[]): Ability {
  return {
    name: ability.name,
    recharge: optionalNumber("Recharges on", ability.recharge),
    perDay: optionalNumber("Uses a day", ability.perDay),
    legendaryCost: optionalNumber("Legendary cost", ability.legendaryCost),
    attack: attacks.find(({ key }) => key === ability.attackKey)?.name,
  };
}

function filledGuards({ dodge, parry, block }: StatsDraft): Stats["guards"] {
  if (`${dodge}${parry}${block}`.trim() === "") return undefined;
  return {
    dodge: dodge.trim() || undefined,
    parry: parry.trim() || undefined,
    block: optionalNumber("Block", block),
  };
}

function filledAttack({ name, roll, ranged, fumbleRange, damage }: AttackDraft): Attack {
  return {
    name,
    roll,
    ranged,
    fumbleRange: optionalNumber("A fumble range", fumbleRange),
    damage: filledDamage(damage),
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
    conditionImmunities: list(draft.conditionImmunities),
    challenge: draft.challenge.trim() || undefined,
    guards: filledGuards(draft),
    multiattack: draft.attacks
      .toSorted((one, other) => one.turn - other.turn)
      .map(({ name, times }) => ({ attack: name, count: optionalNumber(`Times with ${name}`, times) ?? 0 }))
      .filter(({ count }) => count !== 0),
    saveActions: draft.saveActions.map(filledSaveAction),
    abilities: draft.abilities.map((ability) => filledAbility(ability, draft.attacks)),
    legendaryActions: optionalNumber("Legendary actions", draft.legendaryActions),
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
