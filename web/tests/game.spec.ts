import { readFile } from "node:fs/promises";
import type { Game } from "../src/api/types";
import { expectAccessible } from "./support/axe";
import { quietTable } from "./support/campaign";
import { chooseFile } from "./support/creatures";
import { expect, test } from "./support/fixtures";
import { fighter, sceneIn } from "./support/scene";
import { call } from "./support/seated";
import { button, dialog, field, openTable, showSection, showTab } from "./support/table";

test("the plain d20 game is made the GM's own, saved to a file and loaded again", async ({ page }) => {
  await openTable(page, "Another game", "Try a sample table");
  const path = `/campaigns/${page.url().split("/").at(-1)}/game`;
  const plain = await call<Game>(page, "GET", path);
  await call(page, "PUT", path, { ...plain, resources: ["Grit"] });
  await expect(button(page, "Spell book")).toHaveCount(0);
  await button(page, "Settings").click();
  await button(page, "Edit game").click();
  const editor = dialog(page, "The game");
  await expect(field(editor, "Saves")).toHaveValue("fortitude, reflex, will");
  await field(editor, "Game's name").fill("Marsh Tales");
  await field(editor, "Saves").fill("body, mind");
  await expect(editor.locator(".caution")).toContainText(
    "Fortitude, Reflex, Will, and actions that call for those still do",
  );
  await showSection(page, "Fighting");
  await field(editor, "Natural hit").fill("");
  await field(editor, "Critical margin").fill("ten");
  await field(editor, "At 0 hit points, a party member").selectOption("Is dead");
  await showSection(page, "Conditions");
  await button(editor, "Add condition").click();
  await button(editor, "A penalty").click();
  await page.keyboard.type("Mired");
  await field(editor, "Attack bonus").fill("-2");
  await button(editor, "What it does").click();
  await button(editor, "Fails some saves").click();
  await field(editor, "Failed saves").selectOption("Body");
  await expectAccessible(page);
  await button(editor, "Save game").click();
  await expect(field(editor, "Critical margin")).toBeFocused();
  await field(editor, "Critical margin").fill("10");
  await button(editor, "Save game").click();
  await expect(editor).toBeHidden();
  await expect(dialog(page, "Settings")).toContainText("The game is saved");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download game").click(),
  ]);
  const saved: Game = JSON.parse(await readFile(await download.path(), "utf8"));
  expect(saved).toMatchObject({
    name: "Marsh Tales",
    saves: ["body", "mind"],
    attackRule: { naturalHit: null, naturalMiss: 1, criticalMargin: 10 },
    atZero: "dead",
    resources: ["Grit"],
    conditions: [{ name: "Mired", modifiers: { attack: -2 }, failsSaves: ["body"] }],
  });

  await chooseFile(button(page, "Load game"), "bad.json", JSON.stringify({ ...plain, atZero: "asleep" }));
  await button(page, "Replace the game").click();
  await expect(dialog(page, "Load bad.json?").getByRole("alert")).toContainText("asleep");
  await button(page, "Cancel").click();
  await chooseFile(button(page, "Load game"), "empty.json", "");
  await button(page, "Replace the game").click();
  await expect(dialog(page, "Load empty.json?").getByRole("alert")).toHaveText("The file is empty.");
  await button(page, "Cancel").click();
  await expect(page.locator(".top-title")).toContainText("Marsh Tales");
  await chooseFile(button(page, "Load game"), "plain.json", JSON.stringify(plain));
  await button(page, "Replace the game").click();
  await expect(page.locator(".top-title")).toContainText(plain.name);
});

test("a long name for the defense leaves room for a name and hit points", async ({ page, phone }) => {
  await sceneIn("d20", page, phone, {}, fighter("Thug", "foe"));
  const path = `/campaigns/${page.url().split("/").at(-1)}/game`;
  const defenseLabel = "Physical Defense Rating Against Blows";
  await call(page, "PUT", path, { ...(await call<Game>(page, "GET", path)), defenseLabel });
  const isCramped = (part: Element): boolean =>
    part.scrollWidth > part.clientWidth ||
    part.clientHeight > 2 * Number.parseFloat(getComputedStyle(part).fontSize);
  await expect(page.locator(".actor-defense")).toContainText(defenseLabel);
  expect(await page.locator(".actor h3").evaluate(isCramped)).toBe(false);
  await showTab(phone, "Sheet");
  const vitals = phone.locator(".sheet .vitals");
  await expect(vitals).toContainText(defenseLabel);
  expect(await vitals.locator("dd").first().evaluate(isCramped)).toBe(false);
});

test("an earlier campaign is offered the fuller rules once, and then in Settings", async ({ page }) => {
  const { id } = await quietTable(page, "rolemaster");
  const earlier = new URL("../../crates/domain/data/games/rolemaster-basic.json", import.meta.url);
  await call(page, "PUT", `/campaigns/${id}/game`, JSON.parse(await readFile(earlier, "utf8")));
  await page.goto(`/table/${id}`);
  await button(page, "No, thanks").click();
  await page.reload();
  await button(page, "Settings").click();
  await button(page, "See the fuller rules").click();
  await expect(dialog(page, "The fuller rules")).toContainText("25%, 50% and 75%");
  await expect(page.locator('[aria-label="Fuller rules"]')).toHaveCount(0);
  await button(page, "Use these rules").click();
  await expect(button(page, "See the fuller rules")).toHaveCount(0);
  expect(await call<Game>(page, "GET", `/campaigns/${id}/game`)).toMatchObject({
    injuries: { lasting: true },
  });
});
