import type { RulesetInfo, Stats } from "../api/types";
import { optionalNumber, textOf } from "../ui/numbers";
import { type AbilityDraft, abilityDraft, filledAbility } from "./abilityDraft";
import { type AttackDraft, attackDrafts, filledAttack, filledMultiattack } from "./attackDraft";
import { commaList, sameName } from "./draftValues";
import { filledReminder, type ReminderDraft, reminderDraft } from "./reminderDraft";
import { filledSaveAction, type SaveActionDraft, saveActionDraft } from "./saveActionDraft";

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
  reminders: ReminderDraft[];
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
    reminders: (stats.reminders ?? []).map(reminderDraft),
    saveActions: (stats.saveActions ?? []).map(saveActionDraft),
    abilities: (stats.abilities ?? []).map((ability) =>
      abilityDraft(ability, attacks.find(({ name }) => sameName(name, ability.attack))?.key),
    ),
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
    armorType: optionalNumber("Armor type", draft.armorType),
    level: optionalNumber("Level", draft.level),
    resistances: commaList(draft.resistances),
    vulnerabilities: commaList(draft.vulnerabilities),
    immunities: commaList(draft.immunities),
    saves: Object.fromEntries(saves),
    attacks: draft.attacks.map(filledAttack),
    conditionImmunities: commaList(draft.conditionImmunities),
    challenge: draft.challenge.trim() || undefined,
    guards: filledGuards(draft),
    multiattack: filledMultiattack(draft.attacks),
    reminders: draft.reminders.map(filledReminder),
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
