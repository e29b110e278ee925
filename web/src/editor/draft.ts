import type { RulesetInfo, Stats } from "../api/types";
import { asBonus, commaList, filledNumbers, isBareNumber, sameName } from "../stats/draftValues";
import { optionalNumber, textOf } from "../ui/numbers";
import { type AbilityDraft, abilityDraft, filledAbility } from "./abilityDraft";
import { type ActionsDraft, actionsDraft, filledActions, isActionsLimit } from "./actionsDraft";
import { type AttackDraft, attackDrafts, filledAttack, filledMultiattack } from "./attackDraft";
import { filledReminder, type ReminderDraft, reminderDraft } from "./reminderDraft";
import { filledSaveAction, type SaveActionDraft, saveActionDraft } from "./saveActionDraft";
import { filledSpellcasting, type SpellcastingDraft } from "./spellcastingDraft";

/** A paper sheet has "AT 12". */
const PRINTED_ARMOR = /^\s*AT[\s.:]*(?=\d+\s*$)/i;

/** A stat block as it is typed. Fields that aren't here are never sent, and so are kept. */
export interface StatsDraft extends ActionsDraft {
  maxHp: string;
  defense: string;
  /** What the game calls it, for an error to name. */
  defenseLabel: string;
  initiative: string;
  soak: string;
  armorType: string;
  level: string;
  resistances: string;
  vulnerabilities: string;
  immunities: string;
  saves: Record<string, string>;
  scores: Record<string, string>;
  /** What surrounds the scores, which has to go back with them. */
  profile: Stats["profile"];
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
  spellcasting: SpellcastingDraft | undefined;
}

export function draftOf(stats: Stats, rules: RulesetInfo): StatsDraft {
  const saves = [...rules.saves, ...Object.keys(stats.saves ?? {})];
  const scores = [...rules.scores, ...Object.keys(stats.profile?.scores ?? {})];
  const attacks = attackDrafts(stats);
  const abilities = (stats.abilities ?? []).filter((ability) => !isActionsLimit(stats, ability));
  return {
    ...actionsDraft(stats),
    spellcasting: stats.spellcasting ?? undefined,
    maxHp: textOf(stats.maxHp),
    defense: textOf(stats.defense),
    defenseLabel: rules.defenseLabel,
    initiative: textOf(stats.initiative),
    soak: textOf(stats.soak),
    armorType: textOf(stats.armorType),
    level: textOf(stats.level),
    resistances: textOf(stats.resistances?.join(", ")),
    vulnerabilities: textOf(stats.vulnerabilities?.join(", ")),
    immunities: textOf(stats.immunities?.join(", ")),
    saves: Object.fromEntries(saves.map((save) => [save, textOf(stats.saves?.[save])])),
    scores: Object.fromEntries(scores.map((name) => [name, textOf(stats.profile?.scores?.[name])])),
    profile: stats.profile,
    attacks,
    conditionImmunities: textOf(stats.conditionImmunities?.join(", ")),
    challenge: textOf(stats.challenge),
    dodge: textOf(stats.guards?.dodge),
    parry: textOf(stats.guards?.parry),
    block: textOf(stats.guards?.block),
    legendaryActions: textOf(stats.legendaryActions),
    reminders: (stats.reminders ?? []).map(reminderDraft),
    saveActions: (stats.saveActions ?? []).map(saveActionDraft),
    abilities: abilities.map((ability) =>
      abilityDraft(ability, attacks.find(({ name }) => sameName(name, ability.attack))?.key),
    ),
  };
}

function filledGuards({ dodge, parry, block }: StatsDraft): Stats["guards"] {
  if (`${dodge}${parry}${block}`.trim() === "") return undefined;
  return {
    dodge: dodge.trim() || undefined,
    parry: parry.trim() || undefined,
    block: optionalNumber("Shield value", block),
  };
}

export function filledStats(draft: StatsDraft): Stats {
  const scores = filledNumbers("score", draft.scores);
  const { limits, ...actions } = filledActions(draft);
  return {
    ...actions,
    spellcasting: draft.spellcasting && filledSpellcasting(draft.spellcasting),
    maxHp: optionalNumber("Max HP", draft.maxHp),
    defense: optionalNumber(draft.defenseLabel, draft.defense),
    initiative: asBonus(draft.initiative) || undefined,
    soak: draft.soak.trim() || undefined,
    armorType: optionalNumber("Armor type", draft.armorType.replace(PRINTED_ARMOR, "")),
    level: optionalNumber("Level", draft.level),
    resistances: commaList(draft.resistances),
    vulnerabilities: commaList(draft.vulnerabilities),
    immunities: commaList(draft.immunities),
    saves: filledNumbers("save", draft.saves),
    profile: draft.profile || Object.keys(scores).length > 0 ? { ...draft.profile, scores } : undefined,
    attacks: draft.attacks.map(filledAttack),
    conditionImmunities: commaList(draft.conditionImmunities),
    challenge: draft.challenge.trim() || undefined,
    guards: filledGuards(draft),
    multiattack: filledMultiattack(draft.attacks),
    reminders: draft.reminders.map(filledReminder),
    saveActions: draft.saveActions.map(filledSaveAction),
    abilities: [...draft.abilities.map((ability) => filledAbility(ability, draft.attacks)), ...limits],
    legendaryActions: optionalNumber("Legendary actions", draft.legendaryActions),
  };
}

/** The fields that were edited, with null for those that were cleared; nothing if none was. */
export function changedStats(before: StatsDraft, after: StatsDraft): Stats | undefined {
  const old = new Map(Object.entries(filledStats(before)));
  // Its field says what a stored bare number will roll, so it is sent even if nobody touched it.
  if (isBareNumber(after.initiative)) old.delete("initiative");
  if (after.attacks.some(({ roll }) => isBareNumber(roll))) old.delete("attacks");
  const changes = Object.entries(filledStats(after))
    .filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(old.get(field)))
    .map(([field, value]) => [field, value ?? null]);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
