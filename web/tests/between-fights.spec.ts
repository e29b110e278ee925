import type { Character, Encounter } from "../src/api/types";
import { expectAccessible } from "./support/axe";
import { playing, quietTable } from "./support/campaign";
import { expect, test } from "./support/fixtures";
import { fighter, scene } from "./support/scene";
import { call } from "./support/seated";
import { button, dialog, field, row, showSheet, showTab } from "./support/table";
import { actionsOf, doubleTap } from "./support/taps";

/** One-sided dice, so that every heal is known. */
const HEALER = {
  maxHp: 20,
  profile: { hitDice: "3d1", scores: { con: 16 } },
  resources: [
    { name: "Hit dice", max: 3 },
    { name: "Focus", max: 2, refill: "shortRest" },
  ],
  actions: [{ name: "Mend", costs: { Focus: 1 }, steps: [{ heal: "1d1+5" }] }],
};

test("a player heals a friend in 2 actions, and a short rest offers hit dice on any tab", async ({
  page,
  phone,
  browser,
  baseURL,
}) => {
  const table = await quietTable(page);
  const other = await browser.newPage({ baseURL });
  const friendId = await playing(other, table, { name: "Bram", stats: { maxHp: 30 } });
  await other.close();
  await call(page, "PATCH", `/characters/${friendId}`, { hp: 10 });
  await phone.clock.install();
  const id = await playing(phone, table, { name: "Odile", stats: HEALER });
  await call(phone, "PATCH", `/characters/${id}`, { hp: 5 });

  const healing = await actionsOf(phone, async () => {
    await phone.getByRole("button", { name: /^Mend/ }).tap();
    await button(phone, "Mend on Bram").tap();
    await expect(button(phone, "Focus: 1 of 2 left. Spend one")).toBeVisible();
  });
  expect(healing).toBe(2);
  expect((await call<Character>(page, "GET", `/characters/${friendId}`)).hp).toBe(16);

  await showTab(phone, "Log");
  await page.goto(`/table/${table.id}`);
  await button(page, "Rest").click();
  await page.getByRole("radio", { name: "Short rest" }).check();
  await button(page, "Take the rest").click();
  const prompt = phone.getByRole("region", { name: "Short rest" });
  await doubleTap(button(prompt, "Hit die for Odile"), 200, () =>
    expect.poll(async () => (await call<Character>(page, "GET", `/characters/${id}`)).hp).toBe(9),
  );
  await expect(prompt).toContainText("9 / 20 · 2 dice left");
  await button(prompt, "Hit die for Odile").tap();
  await expect(prompt).toContainText("13 / 20 · 1 die left");
  await expectAccessible(phone);
  await button(prompt, "Odile spends no more").tap();
  await expect(prompt).toBeHidden();

  await showTab(phone, "Sheet");
  await button(phone, "Focus: 2 of 2 left. Spend one").tap();
  await expect(button(phone, "Focus: 1 of 2 left. Spend one")).toBeVisible();
});

test("a wound outlasts its fight until it is ended, and only the GM revives", async ({ page, phone }) => {
  const table = await quietTable(page);
  const characterId = await playing(phone, table, { name: "Odile", stats: HEALER });
  const fight = await call<Encounter>(page, "POST", `/campaigns/${table.id}/encounters`, { name: "Bog" });

  await test.step("the fight takes the player from their sheet, but not from a form", async () => {
    await button(phone, "Add skill").tap();
    await field(dialog(phone), "Name").fill("Swim");
    for (const command of [{ type: "addCombatant", characterId }, { type: "start" }])
      await call(page, "POST", `/encounters/${fight.id}/commands`, command);
    await expect(phone).toHaveTitle(/^Your turn/);
    await expect(phone.locator(".play")).toHaveAttribute("data-tab", "sheet");
    await field(dialog(phone), "Dice").fill("1d20");
    await button(phone, "Save skill").tap();
    await expect(button(phone, "End turn")).toBeVisible();
  });

  await page.goto(`/table/${table.id}`);
  await button(page, "Effects on Odile").click();
  await field(page, "Effect").fill("Bog fever");
  await page.getByText("A save ends it").click();
  for (const name of ["Beyond the fight", "What it does", "Disadvantage"]) await button(page, name).click();
  await field(page, "Disadvantage on").selectOption("Con saves");
  await button(page, "Add effect").click();
  await button(page, "End fight").click();

  await showTab(phone, "Sheet");
  const lasting = phone.getByRole("list", { name: "What lasts" });
  await expect(lasting).toContainText(/Bog fever.*disadvantage/i);
  await button(lasting, "End Bog fever").tap();
  await expect(lasting).toBeHidden();

  await showSheet(page);
  await button(page, "Edit Odile").click();
  await dialog(page).getByRole("switch", { name: "Dead" }).click();
  await button(page, "Save character").click();
  await expect(lasting).toContainText("Dead");
  await expect(button(phone, "Revive")).toBeHidden();
  await button(page, "Revive").click();
  await expect(lasting).toBeHidden();
});

test("a fight that is over shows no old wounds, and a phone turns to its sheet", async ({ page, phone }) => {
  const give = await scene(page, phone, {}, fighter("Ogre", "foe"));
  await give({ type: "damage", combatantIds: ["Ada"], amount: 9 });
  await give({ type: "addEffect", combatantId: "Ada", name: "Winded" });
  await expect(row(page, "Ada")).toContainText(/31 \/ 40.*Winded/);
  await give({ type: "end" });
  await expect(row(page, "Ada")).not.toContainText(/31|Winded/);
  await expect(button(phone, "Edit Ada")).toBeVisible();
  await give({ type: "undo" });
  await expect(button(phone, "End turn")).toBeVisible();
});
