import type { Stats } from "../src/api/types";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";
import { action, fighter, offers, sceneIn } from "./support/scene";
import { call } from "./support/seated";
import { button, dialog, entries, field, row, showTab, typeFaces, useRealDice } from "./support/table";

const ADA: Stats = {
  maxHp: null,
  guards: { dodge: "3D" },
  attacks: [{ name: "Pistol", roll: "3D", damage: [{ roll: "7" }] }],
  resources: [
    { name: "Character Points", max: 2, refill: "never" },
    { name: "Fate Points", max: 1, refill: "never" },
  ],
};

test("a round of D6 from a phone: two actions, a dodge, both points and a wound", async ({ page, phone }) => {
  const give = await sceneIn("d6-wounds", page, phone, ADA, fighter("Thug", "foe", { maxHp: null }));
  await expect(phone.locator(".own-health")).toContainText("Unhurt");
  await showTab(phone, "Log");
  await useRealDice(phone);
  await showTab(phone, "Fight");

  await button(phone, "Compare stances").tap();
  await field(phone, "Defense guess").fill("0");
  await phone.getByRole("combobox", { name: "Soak guess" }).selectOption("1D");
  // Of 7 damage, a soak of 3 or less leaves the 4 that wound.
  await expect(
    phone
      .getByRole("row", { name: /^Wounded/ })
      .getByRole("cell")
      .first(),
  ).toHaveText("50%");
  await button(phone, "Compare stances").tap();

  await phone.getByRole("radio", { name: "2", exact: true }).tap();
  await expect(row(page, "Ada")).toContainText("2 actions");
  await expect(phone.locator(".sheet-switches")).toContainText("In all, the fight adds −1D to hit");
  await button(phone, "Dodge 3D").tap();
  await typeFaces(phone, "5 4");
  await expect(row(page, "Ada")).toContainText("Defends with 9");
  await expect(dialog(phone, "Real dice")).toBeHidden();
  await expectAccessible(phone);

  await action(phone, "Fate Point").tap();
  await expect(row(page, "Ada")).toContainText("Fate Point");
  await action(phone, "Pistol").tap();
  await expect(button(phone, "Attack Thug")).toContainText(/50%\u00a0wounded/);
  await button(phone, "Attack Thug").tap();
  await typeFaces(phone, "2 2 2 2 2");
  await expect(entries(page).first()).toContainText(/10 vs 12\s*Miss/);
  await expect(entries(page).first().locator(".die[data-wild]")).toHaveCount(1);
  await offers(phone).getByRole("button", { name: "Character Point" }).tap();
  await typeFaces(phone, "3");
  await expect(entries(page).first()).toContainText(/13 vs 12\s*Hit\s*7\s*Now wounded/);
  await expect(page.locator(".ruling").filter({ hasText: "Make it a" }).getByRole("button")).toHaveText([
    "Miss",
  ]);
  await expect(row(page, "Thug")).toContainText("Wounded");
  await expect(row(phone, "Thug")).not.toContainText("Wounded");

  await give({ type: "setWoundLevel", combatantId: "Ada", woundLevel: "stunned" });
  await expect(phone.locator(".sheet .vitals-wounds dd")).toHaveText("Stunned");

  await row(page, "Ada").getByTitle("Damage or heal").click();
  await expectAccessible(page);
  await button(dialog(page), "Severely wounded").click();
  await expect(phone.locator(".actor .step-warning")).toContainText("2D for severely wounded");
  await expect(phone.locator(".sheet-switches")).toContainText("−2D − 1D to hit");
  await row(phone, "Ada").getByTitle("Damage or heal").tap();
  await button(phone, "Heal a level").tap();
  await expect(phone.locator(".own-health")).toContainText("Wounded");

  await give({ type: "setRevealed", combatantId: "Thug", revealed: true });
  const screenPath = `/campaigns/${page.url().split("/").pop()}/screen`;
  const { screen } = await call<{ screen: { code: string } }>(page, "POST", screenPath);
  await page.goto(`/screen/${screen.code}`);
  await expect(page.locator(".screen-health")).toHaveText(["Wounded", "Wounded"]);
});
