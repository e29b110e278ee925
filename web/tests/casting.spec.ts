import type { Page } from "@playwright/test";
import type { Stats } from "../src/api/types";
import { expectAccessible } from "./support/axe";
import { hitPoints } from "./support/fight";
import { expectFitBothWays } from "./support/fit";
import { expect, test } from "./support/fixtures";
import { action, fighter, lines, scene } from "./support/scene";
import { actions, button, entries, field, row } from "./support/table";
import { actionsOf } from "./support/taps";

const SPELLS = [
  ["Fire Bolt", "Sacred Flame", "Light", "Guidance", "Ray of Frost"],
  [
    "Bless",
    "Healing Word",
    "Magic Missile",
    "Cure Wounds",
    "Guiding Bolt",
    "Shield of Faith",
    "Detect Magic",
  ],
  ["Scorching Ray", "Hold Person", "Misty Step", "Aid", "Spiritual Weapon", "Lesser Restoration", "Web"],
  ["Fireball", "Spirit Guardians", "Haste", "Revivify", "Mass Healing Word", "Fly"],
].flat();
const CASTER: Stats = {
  attacks: [{ name: "Mace", roll: "1d20+4", damage: [{ roll: "1d6+1", type: "bludgeoning" }] }],
  spellcasting: { dc: 15, attack: 7, modifier: 4, level: 5, slots: [4, 3, 2], spells: SPELLS },
};
const ALLIES = fighter("Ally", "party", {}, 3);
const ORCS = fighter("Orc", "foe", { maxHp: 90 }, 6);

function slots(page: Page, level: string): ReturnType<Page["locator"]> {
  return page.locator(".actor").getByRole("button", { name: new RegExp(`^${level} level:`) });
}

async function cast(phone: Page, spell: string, ...targets: string[]): Promise<void> {
  await action(phone, spell).tap();
  for (const name of targets) await button(phone, `${spell} on ${name}`).tap();
}

test("Fireball on five takes 7 actions, Bless on three 4 and Healing Word 2, slots included", async ({
  page,
  phone,
}) => {
  const give = await scene(page, phone, CASTER, ALLIES, ORCS);
  const fireball = await actionsOf(phone, async () => {
    await cast(phone, "Fireball", "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Orc 5");
    await expect(button(phone, "Fireball on Orc 6")).toContainText("~70% to fail");
    await button(phone, "Cast on 5").tap();
    await expect(slots(phone, "3rd")).toHaveAccessibleName(/1 of 2 left/);
  });
  await expect(entries(page).first()).toContainText(/Ada .* Fireball.*Dex save, DC 15/);
  await expect(lines(page)).toHaveCount(5);
  await expect(hitPoints(page, "Orc 5")).not.toContainText("90 / 90");
  await expect(hitPoints(page, "Orc 6")).toContainText("90 / 90");

  const bless = await actionsOf(phone, async () => {
    await cast(phone, "Bless", "Ada", "Ally 1", "Ally 2");
    await expect(page.locator(".combatant .effect")).toHaveText(["Bless", "Bless", "Bless"]);
  });
  await give({ type: "setHp", combatantId: "Ally-3", hp: 0 });
  const word = await actionsOf(phone, async () => {
    await cast(phone, "Healing Word", "Ally 3");
    await expect(slots(phone, "1st")).toHaveAccessibleName(/2 of 4 left/);
  });
  await expect(row(page, "Ally 3")).not.toContainText("Dying");
  expect({ fireball, bless, word }).toEqual({ fireball: 7, bless: 4, word: 2 });

  await test.step("a warning comes before concentration would break", async () => {
    for (const viewer of [page, phone]) {
      await action(viewer, "Hold Person").click();
      await expect(viewer.getByRole("alert")).toHaveText("This ends concentration on Bless.");
    }
    await expectAccessible(phone);
    await expectFitBothWays(phone, "a spell's targets");
  });
});

test("25 spells fit, upcasting is one more tap, and darts can share a target", async ({ page, phone }) => {
  await scene(page, phone, CASTER, ORCS);
  await expect(actions(page)).toHaveCount(26);
  await expect(actions(page).last()).toBeInViewport({ ratio: 1 });
  await expect(action(page, "Magic Missile")).toContainText("3×3.5 avg");
  await expect(action(phone, "Magic Missile")).toContainText("~3×3.5 avg");
  const { height = Infinity } = (await phone.locator(".actor .action-list").boundingBox()) ?? {};
  expect(height, "the list is no longer than the screen").toBeLessThanOrEqual(640);
  await expectAccessible(phone);

  await test.step("the list is where it was after a look at a spell", async () => {
    await cast(phone, "Fly");
    await button(phone, "Back to actions, from Fly").tap();
    await expect(action(phone, "Fly")).toBeInViewport();
  });

  const taps = await actionsOf(phone, async () => {
    await cast(phone, "Magic Missile");
    await field(phone, "2nd").tap();
    for (const name of ["Orc 1", "Orc 2"]) await button(phone, `Magic Missile on ${name}`).tap();
    await button(phone, "2 more on Orc 2").tap();
    await expect(lines(page)).toHaveText([/^Orc 1/, /^Orc 2/, /^Orc 2/, /^Orc 2/]);
  });
  expect(taps).toBe(5);
  await expect(slots(phone, "1st")).toHaveAccessibleName(/4 of 4 left/);
  await expect(slots(phone, "2nd")).toHaveAccessibleName(/2 of 3 left/);
  await expectFitBothWays(phone, "the spells");
});
