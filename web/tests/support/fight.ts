import { expect, type Locator, type Page } from "@playwright/test";
import type { Command, Stats } from "../../src/api/types";
import { button, row } from "./table";

export const DRAGON: Stats = {
  maxHp: 90,
  defense: 1,
  attacks: [
    { name: "Bite", roll: "1d1+30", damage: [{ roll: "5", type: "piercing" }] },
    { name: "Tail", roll: "1d1+30", damage: [{ roll: "3" }] },
  ],
  multiattack: [{ attack: "Bite", count: 2 }],
  guards: { block: 1 },
  saveActions: [{ name: "Fire breath", save: "dex", dc: 40, damage: [{ roll: "8", type: "fire" }] }],
  abilities: [
    { name: "Fire breath", recharge: 5 },
    { name: "Tail swipe", legendaryCost: 2, attack: "Tail" },
  ],
};

/** Sets a scene through the API, in the encounter that the GM's page shows. */
export async function arrange(gm: Page, ...commands: Command[]): Promise<void> {
  const statuses = await gm.evaluate(async (all) => {
    const { campaigns } = await (await fetch("/api/session")).json();
    const { currentEncounterId } = await (await fetch(`/api/campaigns/${campaigns[0].id}`)).json();
    const results: string[] = [];
    for (const command of all) {
      const reply = await fetch(`/api/encounters/${currentEncounterId}/commands`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(command),
      });
      results.push(reply.ok ? "ok" : await reply.text());
    }
    return results;
  }, commands);
  expect(statuses).toEqual(commands.map(() => "ok"));
}

export const GUARDS = ["Guard 1", "Guard 2", "Guard 3", "Guard 4"];

export async function dragonFight(gm: Page): Promise<void> {
  await arrange(
    gm,
    { type: "addCombatant", name: "Dragon", stats: DRAGON },
    { type: "addCombatant", name: "Guard", count: 4, side: "party", stats: { maxHp: 30, defense: 10 } },
    { type: "start" },
  );
  await expect(button(gm, "Next turn")).toBeVisible();
  await gm.getByRole("heading", { name: "Round 1" }).click();
}

export function hitPoints(page: Page, name: string): Locator {
  return row(page, name).getByTitle("Damage or heal");
}

export function actorButton(page: Page, name: RegExp): Locator {
  return page.locator(".actor").getByRole("button", { name });
}
