import { expect, test } from "./support/fixtures";
import { undoButton } from "./support/party";
import {
  activeName,
  addCombatants,
  button,
  dialog,
  entries,
  field,
  names,
  openTable,
  roll,
  startFight,
} from "./support/table";

test.beforeEach(({ page }) => openTable(page, "Fifth edition"));

test("one click undoes the step that the button names, and redo restores its row", async ({ page }) => {
  await expect(button(page, "Nothing to undo")).toBeDisabled();
  await startFight(page, "Ada", "Bram");
  await button(page, "Next turn").click();
  await expect(activeName(page)).toHaveText("Bram");
  await expect(undoButton(page)).toContainText(/turn/i);
  await undoButton(page).click();
  await expect(activeName(page)).toHaveText("Ada");
  await expect(entries(page).first()).toHaveAttribute("data-kind", "undo");
  await page.reload();
  await expect(entries(page).nth(1).locator(".event").first()).toHaveCSS(
    "text-decoration-line",
    "line-through",
  );

  await page.getByRole("button", { name: /^Redo: .*turn/i }).click();
  await expect(activeName(page)).toHaveText("Bram");
  await expect(entries(page).first()).toHaveAttribute("data-kind", "redo");
  await expect(entries(page).nth(2).locator(".event").first()).toHaveCSS("text-decoration-line", "none");
});

test("the keys work from an empty input, and leave typed text to the browser", async ({ page }) => {
  await addCombatants(page, "Ada", "Bram");
  await page.keyboard.press("Control+z");
  await expect(names(page)).toHaveText(["Ada"]);
  await page.keyboard.press("Control+Shift+Z");
  await expect(names(page)).toHaveText(["Ada", "Bram"]);
  await page.keyboard.press("Meta+z");
  await expect(names(page)).toHaveText(["Ada"]);
  await page.keyboard.press("Control+y");
  await expect(names(page)).toHaveText(["Ada", "Bram"]);

  await page.keyboard.type("x");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(field(page, "Combatant name")).not.toHaveValue("x");
  await addCombatants(page, "Cid");
  await expect(names(page)).toHaveText(["Ada", "Bram", "Cid"]);
});

test("an ended fight comes back, though its copy is prepared", async ({ page }) => {
  await startFight(page, "Ada");
  await button(page, "Encounters").click();
  await dialog(page)
    .getByRole("button", { name: /^Copy / })
    .click();
  await expect(page.getByRole("region", { name: "Fight" })).toContainText("(copy)");
  await expect(page.getByRole("heading", { name: "Preparing" })).toBeVisible();
  await expect(names(page)).toHaveText(["Ada"]);

  await page.reload();
  await button(page, "End fight").click();
  await expect(page.getByRole("heading", { name: "Fight over" })).toBeVisible();
  await expect(button(page, "Rest")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("heading", { name: "Round 1" })).toBeVisible();
});

test("? lists the shortcuts", async ({ page }) => {
  await field(page, "Combatant name").blur();
  await page.keyboard.press("?");
  await expect(dialog(page, "Keyboard shortcuts")).toContainText(/Next turn.*Undo.*Redo/);
});

test("the round's settings are kept", async ({ page }) => {
  const switches = ["Roll initiative each round", "Reactions return on one's own turn"].map((name) =>
    page.getByRole("switch", { name }),
  );
  await button(page, "Settings").click();
  for (const one of switches) {
    await one.click();
    await expect(one).toBeChecked();
  }
  await page.reload();
  await button(page, "Settings").click();
  for (const one of switches) await expect(one).toBeChecked();
});

test("notation in the server's notes and hints is shown as code", async ({ page }) => {
  await roll(page, "2d6!>5");
  await expect(entries(page).first().locator("small code").first()).toBeVisible();
  await field(page, "Dice to roll").fill("2d");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert").locator("code:not(.fault)").first()).toBeVisible();
  await expect(page.getByRole("alert")).not.toContainText("`");
});
