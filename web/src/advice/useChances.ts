import { skipToken, useQuery } from "@tanstack/react-query";
import { type Chances, needsTarget, type Usable } from "../actions/usable";
import { api, byId, unwrap } from "../api/client";
import type { Campaign, Combatant, Encounter, Mode, TargetProspect } from "../api/types";
import { useTable } from "../table/table";
import { roughPercent } from "../ui/text";
import { criticalChance, hitText, levelChance, marked, netText } from "./keyFigure";
import { waitToAsk } from "./rateLimit";

/** In a crowd, only the first targets get odds. */
const MOST_TARGETS = 40;
const MOST_ACTIONS = 100;
/** A wound level that is less likely isn't worth its room on a button. */
const LEAST_CHANCE = 0.005;

/** What stands in for a foe's secret numbers. The soak is for wound levels, and all after it for tables. */
export interface Guess {
  defense: number;
  soak?: string;
  armorType?: number;
  attackBonus?: number;
  attackTable?: string;
}

/** Who acts, and on what assumptions. */
export interface Outlook {
  encounter: Encounter;
  actor: Combatant | undefined;
  mode: Mode | undefined;
  guessAt: (target: Combatant) => Guess | undefined;
}

export function meanText(mean: number): string {
  return mean.toFixed(mean < 100 ? 1 : 0);
}

function chancesOf(prospect: TargetProspect, { woundLevels }: Campaign["rules"]): Chances | null {
  const { meanNet, hitChance, failChance, meanDamage, meanHealing, riders, guessed } = prospect;
  const hurts = prospect.woundLevels?.reduce((sum, { chance }) => sum + chance, 0);
  const figures = [
    meanNet != null && hitChance == null && [netText(meanNet), "net"],
    hitChance != null && [hitText(prospect), "to hit"],
    failChance != null && [roughPercent(failChance), "to fail"],
    hurts === undefined ? meanDamage && [meanText(meanDamage), "avg"] : [roughPercent(hurts), "hurts"],
    meanHealing && [meanText(meanHealing), "healed"],
  ].filter((figure) => Array.isArray(figure));
  const [value, meaning] = figures.shift() ?? [];
  if (!value || !meaning) return null;
  const levels = woundLevels
    .map(({ id, name }) => ({ name: name.toLowerCase(), chance: levelChance(prospect, id) ?? 0 }))
    .filter(({ chance }) => chance >= LEAST_CHANCE);
  const critical = criticalChance(prospect);
  return {
    critical: critical === undefined ? undefined : roughPercent(critical),
    value: marked(value, guessed),
    meaning,
    mean: figures[0]?.join(" "),
    levels: levels.map(({ name, chance }) => `${roughPercent(chance)}\u00a0${name}`),
    // An effect that is the whole point of its action has the chance that leads.
    riders: riders
      .filter(({ name, chance }) => name !== prospect.action || roughPercent(chance) !== value)
      .map(({ name, chance }) => `${marked(roughPercent(chance), guessed)} ${name}`),
  };
}

/** Whether there is anything to reckon. */
export function hasOdds(action: Usable): boolean {
  return needsTarget(action) && !action.when && (action.aims === "enemies" || action.heals);
}

/** The odds of each action on each target. They are null until they come, and where there are none. */
export function useChances(
  { encounter: { id, version }, actor, mode, guessAt }: Outlook,
  actions: Usable[],
  targets: Combatant[],
  level?: number,
): (action: Usable, targetId: string | undefined) => Chances | null {
  const { rules } = useTable().campaign;
  // A request takes one guess.
  const byGuess = new Map<string, Partial<Guess> & { targetIds: string[] }>();
  for (const target of targets.slice(0, MOST_TARGETS)) {
    const { defense, soak, armorType } = guessAt(target) ?? {};
    const key = `${defense} ${soak} ${armorType}`;
    byGuess.set(key, {
      defense,
      soak,
      armorType,
      targetIds: [...(byGuess.get(key)?.targetIds ?? []), target.id],
    });
  }
  const asked = actions
    .filter(hasOdds)
    .slice(0, MOST_ACTIONS)
    .map(({ name }) => ({ action: name, level }));
  const bodies =
    actor && asked.length > 0
      ? [...byGuess.values()].map((group) => ({ attackerId: actor.id, actions: asked, mode, ...group }))
      : [];

  async function ask(signal: AbortSignal): Promise<TargetProspect[]> {
    const replies = bodies.map(async (body) => {
      await waitToAsk(signal);
      return unwrap(api.POST("/api/encounters/{id}/prospects", { ...byId(id), body, signal }));
    });
    return (await Promise.all(replies)).flatMap(({ prospects }) => prospects);
  }

  const { data } = useQuery<TargetProspect[]>({
    queryKey: ["stances", "prospects", actor?.id, id, version, bodies],
    queryFn: bodies.length > 0 ? ({ signal }) => ask(signal) : skipToken,
    // The last figures stay until the next arrive, unless they are someone else's.
    placeholderData: (last, before) => (bodies[0] && before?.queryKey[2] === actor?.id ? last : undefined),
    staleTime: Infinity,
    gcTime: 0,
  });

  return ({ name }, targetId) => {
    const prospect = data?.find((one) => one.action === name && one.targetId === targetId);
    return prospect ? chancesOf(prospect, rules) : null;
  };
}
