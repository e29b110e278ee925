import type { Campaign } from "../src/api/types";
import { expectAccessible } from "./support/axe";
import { onlyCharacter } from "./support/campaign";
import { expect, test } from "./support/fixtures";
import { call } from "./support/seated";
import {
  addSkill,
  button,
  dialog,
  field,
  join,
  showSection,
  showSheet,
  showTab,
  typeFaces,
  useRealDice,
} from "./support/table";

test("a D6 sheet has a wound level in place of hit points, and points to spend on its rolls", async ({
  page,
  phone,
}) => {
  await page.goto("/");
  const card = page.getByRole("region", { name: "D6" });
  await card.getByRole("radio", { name: "Wound levels" }).check();
  await button(card, "Start a fight").click();
  await join(page, phone, "Pia");
  const id = page.url().split("/").at(-1) ?? "";
  await call<Campaign>(page, "PATCH", `/campaigns/${id}/settings`, { physicalDice: true });

  await test.step("the editor asks for soak, and offers both kinds of point", async () => {
    await showTab(phone, "Sheet");
    await button(phone, "New character").tap();
    const editor = dialog(phone, "New character");
    await field(editor, "Name").fill("Vey");
    await field(editor, "Soak").fill("3D");
    await expect(editor).not.toContainText(/HP|hit points|legendary|advantage/i);
    await showSection(phone, "Actions");
    await button(editor, "Character Points").tap();
    await phone.keyboard.type("2");
    await button(editor, "Fate Points").tap();
    await phone.keyboard.type("2");
    await button(editor, "Save character").tap();
    await addSkill(phone, "Climb", "2D+1");
    const { stats } = await onlyCharacter(phone, { id });
    expect(stats.resources).toMatchObject([{ refill: "never" }, { refill: "never" }]);
  });

  const points = phone.getByRole("group", { name: "Points", exact: true });
  const fate = points.getByRole("button", { name: /^Fate Point/ });
  const extraDie = points.getByRole("button", { name: /^Character Point/ });
  const total = phone.locator(".glance-roll .total");

  await test.step("a Character Point adds an exploding die to the last roll", async () => {
    await showTab(phone, "Log");
    await useRealDice(phone);
    await showTab(phone, "Sheet");
    await expect(extraDie).toBeDisabled();
    await button(phone, "Roll Climb").tap();
    await typeFaces(phone, "3 4");
    await expect(extraDie).toContainText("2 left · a die on the 8");
    await extraDie.tap();
    await typeFaces(phone, "6 2");
    await expect(total).toHaveText("16");
    await expect(extraDie).toContainText("1 left");
  });

  await test.step("a Fate Point shows its odds, and doubles the dice but not the pips", async () => {
    await fate.tap();
    const spend = dialog(phone, "Spend a Fate Point");
    await field(spend, "Difficulty").fill("12");
    await expect(spend.getByRole("definition")).toHaveText([
      /^\d+(\.\d)?% to succeed/,
      /^\d+(\.\d)?% to succeed/,
    ]);
    const [without, doubled] = (await spend.getByRole("definition").allTextContents()).map(Number.parseFloat);
    expect(doubled).toBeGreaterThan(2 * (without ?? 100));
    await expectAccessible(phone);
    await button(spend, "Spend it and roll").tap();
    await typeFaces(phone, "2 3 4 5");
    await expect(total).toHaveText("15");
    await expect(fate).toContainText("1 left");
  });

  await test.step("the GM sets the wound level, and asks for a roll that takes the last Fate Point", async () => {
    await showSheet(page);
    await field(page, "Wound level").selectOption("Wounded");
    await expect(phone.locator(".sheet .vitals-wounds dd")).toHaveText("Wounded");
    await expect(phone.locator(".sheet .caution")).toContainText("-1D for wounded");
    await expect(field(phone, "Wound level")).toHaveCount(0);
    await field(page, "Wound level").selectOption("Unhurt");
    await button(page, "Ask for a roll").click();
    await field(dialog(page), "Skill").fill("Climb");
    await page.keyboard.press("Enter");
    await showTab(phone, "Fight");
    await button(phone, "Spend a Fate Point on Climb").tap();
    await button(phone, "Spend it and roll").tap();
    await typeFaces(phone, "5 5 5 5");
    await expect(total).toHaveText("21");
  });

  await test.step("a Character Point is offered where that roll was asked for", async () => {
    const offer = phone.getByRole("group", { name: "After Climb" });
    const spend = offer.getByRole("button", { name: "Character Point A die on the 21 · 1 left" });
    await expect(spend).toBeEnabled();
    await expectAccessible(phone);
    await spend.tap();
    await typeFaces(phone, "4");
    await expect(total).toHaveText("25");
    await expect(offer).toBeHidden();
    await showTab(phone, "Sheet");
    await expect(fate).toBeDisabled();
  });

  await test.step("more points are given than the sheet ever held", async () => {
    await button(page, "Give Character Points").click();
    await field(page, "Amount").fill("7");
    await page.keyboard.press("Enter");
    await expect(extraDie).toContainText("7 left");
  });
});
