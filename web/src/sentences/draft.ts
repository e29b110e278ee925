import type { Ability, Action, DamagePart, EffectInput, Step } from "../api/types";
import { readDamage } from "../stats/damageDraft";
import { asBonus, numberOrDice } from "../stats/draftValues";
import { optionalNumber, requiredNumber, textOf } from "../ui/numbers";

/**
 * A value as it is typed: any number in it may be text for now. It is the server's own shape, so whatever no
 * sentence shows goes back as it came.
 */
export type Typed<T> = T extends number
  ? number | string
  : T extends object
    ? { [Field in keyof T]: Typed<T[Field]> }
    : T;

export type StepDraft = Typed<Step>;
export type EffectDraft = Typed<EffectInput>;

/** A stat block keeps these in an ability of the action's name. */
type Limits = Typed<Pick<Ability, "recharge" | "perDay" | "legendaryCost">>;
export type ActionDraft = Typed<Action> & Limits;

type Text = number | string | null | undefined;

export function whole(label: string, typed: Text): number | undefined {
  return optionalNumber(label, textOf(typed));
}

export function needed(label: string, typed: Text): number {
  return requiredNumber(label, textOf(typed));
}

function amount(typed: Text): number | string | undefined {
  return numberOrDice(textOf(typed));
}

function names(typed: string[] | undefined): string[] | undefined {
  return typed?.map((name) => name.trim()).filter(Boolean);
}

function damage(parts: DamagePart[] | null | undefined): DamagePart[] | undefined {
  return parts
    ?.filter(({ roll }) => roll.trim() !== "")
    .map(({ roll, type }) => readDamage({ roll, type: textOf(type) }));
}

/** Puts a card's name before what is wrong in it, which is how a form finds the field. */
export function within<T>(name: string, fill: () => T): T {
  try {
    return fill();
  } catch (error) {
    throw error instanceof Error && name.trim() ? new Error(`${name.trim()}: ${error.message}`) : error;
  }
}

export function filledSteps(steps: StepDraft[] | null | undefined): Step[] | undefined {
  return steps?.map((step) => ({
    ...step,
    attack: step.attack && asBonus(step.attack),
    hit: filledSteps(step.hit),
    miss: filledSteps(step.miss),
    table: step.table || undefined,
    critical: step.critical || undefined,
    maxResult: whole("Highest result", step.maxResult),
    dc: whole("DC", step.dc),
    attackLevel: whole("Attack level", step.attackLevel),
    fail: filledSteps(step.fail),
    pass: filledSteps(step.pass),
    damage: damage(step.damage),
    heal: amount(step.heal),
    tempHp: amount(step.tempHp),
    perLevel: amount(step.perLevel),
    levelsEach: whole("Levels for each increase", step.levelsEach),
    fromLevel: whole("From level", step.fromLevel),
    upToLevel: whole("Up to level", step.upToLevel),
    effect: step.effect && filledEffect(step.effect),
    self: filledSteps(step.self),
    hpAtMost: whole("Hit points at most", step.hpAtMost),
    // biome-ignore lint/suspicious/noThenProperty: the server's name for a list of steps, which is never a function
    then: filledSteps(step.then),
    otherwise: filledSteps(step.otherwise),
    reduce: amount(step.reduce),
    add: amount(step.add),
  }));
}

export function filledEffect(effect: EffectDraft): EffectInput {
  const { modifiers, eachTurn, lasts, saveEnds, baseDefense } = effect;
  return {
    ...effect,
    modifiers: modifiers && {
      attack: amount(modifiers.attack),
      damage: amount(modifiers.damage),
      defense: whole("Defense bonus", modifiers.defense),
      save: amount(modifiers.save),
      skill: amount(modifiers.skill),
    },
    eachTurn: eachTurn && {
      ...eachTurn,
      damage: amount(eachTurn.damage),
      heal: amount(eachTurn.heal),
      damageType: eachTurn.damageType?.trim() || undefined,
    },
    lasts: lasts && { ...lasts, turns: whole("Turns", lasts.turns) },
    saveEnds: saveEnds && {
      ...saveEnds,
      dc: whole("DC to end it", saveEnds.dc),
      fail: filledSteps(saveEnds.fail),
    },
    baseDefense: baseDefense && { ...baseDefense, base: needed("Base defense", baseDefense.base) },
    initiative: whole("Initiative bonus", effect.initiative),
    attackersGet: whole("Attackers' bonus", effect.attackersGet),
    fatalAt: whole("Fatal at", effect.fatalAt),
    resistances: names(effect.resistances),
    immunities: names(effect.immunities),
    vulnerabilities: names(effect.vulnerabilities),
    conditionImmunities: names(effect.conditionImmunities),
    extraDamage: damage(effect.extraDamage),
    markDamage: damage(effect.markDamage),
    grants: effect.grants?.map(filledAction),
  };
}

export function filledTargets(targets: Text): Action["targets"] {
  return targets === "area" ? targets : whole("Most targets", targets);
}

function filledCosts(typed: Record<string, Text>): Record<string, number> {
  const costs = new Map<string, number>();
  for (const [text, cost] of Object.entries(typed)) {
    const name = text.trim();
    if (name) costs.set(name, (costs.get(name) ?? 0) + needed("Cost", cost));
  }
  return Object.fromEntries(costs);
}

export function filledAction({ recharge, perDay, legendaryCost, ...action }: ActionDraft): Action {
  return {
    ...action,
    targets: filledTargets(action.targets),
    expectedTargets: whole("Targets in a forecast", action.expectedTargets),
    costs: action.costs && filledCosts(action.costs),
    levels: names(action.levels?.map(String))?.map((level) => needed("Strengths", level)),
    steps: filledSteps(action.steps),
  };
}
