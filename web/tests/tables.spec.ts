import type { Creature } from "../src/api/types";
import { expectAccessible } from "./support/axe";
import { quietTable } from "./support/campaign";
import { expect, test } from "./support/fixtures";
import { addTable, dropFiles, HATCHET, NICK } from "./support/lookup";
import { call } from "./support/seated";
import { button, dialog, entries, field, showSection } from "./support/table";

test("several tables are previewed, imported, corrected, rolled on, replaced and deleted", async ({
  page,
}) => {
  const { id } = await quietTable(page, "rolemaster");
  await page.goto(`/table/${id}`);
  await button(page, "Tables").click();
  const shelf = dialog(page, "Tables");
  const preview = dialog(page, "Import tables");
  await expect(shelf).toContainText("No publisher's table is included");

  await test.step("the preview marks what it didn't understand, and keeps nothing", async () => {
    await dropFiles(shelf, { "Hatchet.csv": HATCHET, "crit 7.csv": NICK, "list.txt": "Buy milk" });
    await expect(preview.getByRole("gridcell", { name: "To check: oops" })).toBeVisible();
    await expect(preview).toContainText("no row has 81 to 90");
    await expect(preview.getByRole("button", { name: /^list/ })).toContainText("Can't be read");
    await expectAccessible(page);
    await preview.getByRole("button", { name: /^crit 7/ }).click();
    await expect(preview.getByRole("gridcell", { name: /^Smarts\./ }).locator("b")).toHaveText(
      "4 hits, stunned 2",
    );
    await field(preview, "Name").fill("Nick");
    await page.keyboard.press("Escape");
    await button(page, "Keep editing").click();
    expect(await call(page, "GET", `/campaigns/${id}/tables`)).toEqual([]);
    await button(preview, "Import 2 tables").click();
    await expect(shelf.getByRole("listitem")).toHaveText([/Hatchet.*2 to check/, /Nick.*code N/]);
  });

  await test.step("a cell and a range are corrected by keyboard", async () => {
    await shelf.getByRole("button", { name: /^Hatchet/ }).click();
    await shelf.getByRole("gridcell", { name: "6AN" }).focus();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await field(dialog(page, "Row 91-120, column 2"), "Cell").fill("7BN");
    await page.keyboard.press("Enter");
    await expect(shelf.getByRole("gridcell", { name: "7BN", exact: true })).toBeFocused();
    await shelf.getByRole("rowheader", { name: "50-80" }).press("Enter");
    await field(page, "Range").fill("50-90");
    await page.keyboard.press("Enter");
    await expect(shelf).not.toContainText("to check");
  });

  await test.step("a critical's result is set by hand, and a total is looked up", async () => {
    await shelf.getByRole("button", { name: /^Nick/ }).click();
    await shelf.getByRole("gridcell", { name: /^Stings/ }).click();
    const cell = dialog(page, "Row 01-60, column B");
    await expect(cell).toContainText("Understood as: 2 hits");
    await cell.getByRole("switch").click();
    await field(cell, "Rounds stunned").fill("3");
    await button(cell, "Save").click();
    await expect(shelf.getByRole("gridcell", { name: /^Stings/ })).toContainText("2 hits, stunned 3");
    await field(shelf, "Severity").selectOption("B");
    await field(shelf, "Or a total").fill("75");
    await button(shelf, "Look up").click();
    await expect(shelf.locator("td[aria-current]")).toContainText("Smarts a lot");
    await expect(entries(page).filter({ hasText: "Smarts a lot" })).toHaveCount(1);
    await expectAccessible(page);
  });

  await test.step("pasted cells of the same name replace it, and then it is deleted", async () => {
    await button(shelf, "Import tables").click();
    await shelf.getByRole("textbox").fill(NICK.replace("A scratch", "A nip"));
    await button(shelf, "Preview").click();
    await expect(field(preview, "Name")).toHaveValue("");
    await field(preview, "Name").fill("nick");
    await expect(field(preview, "Code")).toHaveValue("N");
    await expect(preview).toContainText("Replaces Nick");
    await button(preview, "Import").click();
    await expect(shelf.getByRole("gridcell", { name: /^A nip/ })).toBeVisible();
    await button(shelf, "Delete nick").click();
    await button(page, "Delete table").click();
    await expect(shelf.getByRole("list", { name: "Tables" }).getByRole("listitem")).toHaveText([/Hatchet/]);
  });
});

test("a Rolemaster creature's editor has its tables, and nothing of fifth edition", async ({ page }) => {
  const { id } = await quietTable(page, "rolemaster");
  await addTable(page, id, "Hatchet", HATCHET);
  await addTable(page, id, "Nick", NICK);
  const orc = await call<Creature>(page, "POST", `/campaigns/${id}/creatures`, {
    name: "Orc",
    stats: { maxHp: 50, attacks: [{ name: "Axe", roll: "+40", table: "Pike" }] },
  });
  await page.goto(`/table/${id}`);
  await button(page, "Bestiary").click();
  await page.getByRole("button", { name: /^Orc/ }).click();
  await expect(page.locator(".stat-attack")).toContainText("Missing");
  await button(page, "Edit Orc").click();
  const editor = dialog(page, "Edit Orc");
  await expect(editor.locator(".caution")).toHaveText([/no armor type/, /no attack table called Pike/]);
  await field(editor, "Armor type").fill("AT 2");
  await field(editor, "Attack table").selectOption("Hatchet");
  await field(editor, "Critical").selectOption("Nick");
  await field(editor, "Highest result").fill("105");
  await expect(editor.locator(".caution")).toHaveCount(0);

  await showSection(page, "Actions");
  await button(editor, "Power points").click();
  await page.keyboard.type("30");
  await button(editor, "Add action").click();
  await button(editor, "Breath").click();
  await page.keyboard.type("Fumes");
  await field(editor, "Attack level").fill("4");
  await field(editor, "Damage dealt").fill("2d10");
  await showSection(page, "Special");
  await button(editor, "Add ability").click();
  await field(editor, "Ability name").fill("Roar");
  await expect(editor).not.toContainText(/legendary|lair|slots|advantage|challenge/i);
  await button(editor, "Save creature").click();
  await expect(editor).toBeHidden();

  await expect(page.locator(".stat-attack").first()).toContainText("Hatchet table");
  const { stats } = await call<Creature>(page, "GET", `/creatures/${orc.id}`);
  expect(stats).toMatchObject({
    armorType: 2,
    attacks: [{ table: "Hatchet", critical: "Nick", maxResult: 105 }],
    resources: [{ name: "Power points", max: 30 }],
    actions: [{ name: "Fumes", steps: [{ attackLevel: 4 }] }],
  });
});
