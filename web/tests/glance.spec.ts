import { expect, test } from "./support/fixtures";
import { seated } from "./support/seated";
import { button, dialog, field, showTab } from "./support/table";

test("Rolemaster advice shows the range that four net totals in five fall in", async ({ page, phone }) => {
  const { command, hero } = await seated(page, phone, "rolemaster");
  const attacks = [{ name: "Axe", roll: "1d100+120" }];
  await command({ type: "editCombatant", combatantId: hero.id, stats: { attacks } });
  await field(phone, "DB guess").fill("20");
  await expect(phone.getByRole("button", { name: /^Balanced/ })).toContainText(/mostly 11[01] to 19[01]/);
  await expect(phone.getByRole("button", { name: /^Aggressive/ })).toContainText(/mostly 12[01] to 20[01]/);
});

test("the dock gives a roll's outcome, and a rolled initiative", async ({ page, phone }) => {
  const { command, hero } = await seated(page, phone, "rolemaster");
  const glance = phone.locator(".glance-roll");
  await showTab(phone, "Sheet");
  await button(phone, "Roll Observation").tap();
  await button(dialog(phone), "Roll").tap();
  await expect(glance).toContainText(/rolled Observation .*(success|failure)/i);
  await command({ type: "rollInitiative", combatantIds: [hero.id] });
  await expect(glance).toHaveText(/has initiative (\d+)\. \1$/);
});

test("a stance's figures stand under their headings", async ({ page, phone }) => {
  const { command, foes } = await seated(page, phone);
  await command({ type: "setRevealed", combatantId: foes[0].id, revealed: true });
  const stance = phone.getByRole("button", { name: /^Balanced/ });
  for (const [way, heading] of Object.entries({ taken: "Take", dealt: "Deal" })) {
    const figure = await stance.locator(`[data-way="${way}"]`).first().boundingBox();
    expect((await stance.getByText(heading, { exact: true }).boundingBox())?.x).toBe(figure?.x);
  }
});
