import type { Locator, Page } from "@playwright/test";
import type { Stats } from "../src/api/types";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";
import { action, fighter, type Give, lines, sceneIn } from "./support/scene";
import { call } from "./support/seated";
import {
  button,
  dialog,
  entries,
  field,
  openTable,
  row,
  showTab,
  typeFaces,
  useRealDice,
} from "./support/table";
import { actionsOf } from "./support/taps";

const CUDGEL = `Result,1,2
101-150,14CK,9AK
61-100,6,3
1-60,-,-`;
const KRUSH = `Roll,A,B,C
01-50,A graze. +1H,A bump. +2H,A thump. +3H
51-100,A knock. +2H,A clout. +4H,The shield arm goes numb. 2∑`;
const STRIKE = { type: "attack", attackerId: "Ada", targetId: "Orc", attack: "Cudgel" } as const;

function armed(roll: string): Stats {
  return { maxHp: 60, defense: 20, armorType: 1, attacks: [{ name: "Cudgel", roll, table: "Cudgel" }] };
}

function duel(gm: Page, phone: Page, roll = "d100!+50"): Promise<Give> {
  return sceneIn("rolemaster", gm, phone, armed(roll), fighter("Orc", "foe", armed("d100!+50")));
}

function campaignPath(gm: Page): string {
  return `/campaigns/${gm.url().split("/").pop()}`;
}

/** Gives the table's path. */
async function importTable(gm: Page, name: string, cells: string): Promise<string> {
  const tables = `${campaignPath(gm)}/tables`;
  const reply = await gm.request.post(`/api${tables}?name=${name}`, { data: Buffer.from(cells) });
  expect(reply.ok(), await reply.text()).toBe(true);
  return `${tables}/${(await reply.json()).id}`;
}

function odds(page: Page, label: string): Locator {
  return dialog(page).getByRole("row", { name: label }).getByRole("cell");
}

test("a table attack takes 2 actions, and a stunned foe is warned before it strikes back", async ({
  page,
  phone,
}) => {
  const give = await duel(page, phone, "130");
  await importTable(page, "Cudgel", CUDGEL);
  await importTable(page, "Krush", "Roll,A,B,C\n01-100,A graze. +1H,A bump. +2H,Ribs creak. +5H 2∑");
  await give({ type: "setRevealed", combatantId: "Orc", revealed: true });
  await give({ type: "setParry", combatantId: "Orc", amount: 4 });
  await expect(button(page, "Attack Orc")).toHaveText("100% 100% crit");
  const taps = await actionsOf(phone, async () => {
    await action(phone, "Cudgel").tap();
    await expect(button(phone, "Attack Orc")).toContainText(/100% critical.*100% to hit/);
    await button(phone, "Attack Orc").tap();
    await expect(row(page, "Orc")).toContainText("41 / 60");
  });
  expect(taps).toBe(2);
  await expect(phone.locator(".glance-roll")).toContainText(/14 hits, C Krush, \d+, \+5 hits, stunned 2/);

  await button(phone, "End turn").tap();
  await expect(page.locator(".actor .step-warning")).toHaveText(
    /Stunned: shouldn't attack · Parry 4 counts as 2 · .10 for lost hits/,
  );
  await expect(button(page, "Attack Ada")).toBeEnabled();
  await expect(button(page, "Reaction used")).toHaveCount(0);
});

test("real dice ask for the critical's roll, and the GM changes its wound", async ({ page, phone }) => {
  const give = await duel(page, phone);
  await importTable(page, "Cudgel", CUDGEL);
  const krush = await importTable(page, "Krush", KRUSH);
  const results = [{ stun: 2 }, { label: "With a shield", hits: 3 }];
  await call(page, "PATCH", krush, { row: 1, column: 2, text: "The shield arm goes numb.", results });
  await useRealDice(page);
  await button(page, "Attack Orc").click();
  await typeFaces(page, "80");
  await expect(dialog(page, "Real dice")).toContainText("Ada's critical");
  await typeFaces(page, "82");
  const told = /14 hits, C Krush, 82, stunned 2\s*The shield arm goes numb/;
  await expect(entries(page).first()).toContainText(told);
  await expect(page.getByText("Make it a")).toHaveCount(0);
  const { screen } = await call<{ screen: { code: string } }>(page, "POST", `${campaignPath(page)}/screen`);
  await phone.goto(`/screen/${screen.code}`);
  await expect(phone.getByRole("region", { name: "Latest roll" })).toContainText(told);

  await button(page, "With a shield: 3 hits").click();
  await expect(row(page, "Orc")).toContainText("43 / 60");
  await expect(row(page, "Orc")).not.toContainText("Stunned");
  await button(page, "Adjust the wound").click();
  await expect(field(page, "Hits")).toHaveValue("3");
  await expectAccessible(page);
  await field(page, "Bleeding").fill("2");
  await button(page, "Change the wound").click();
  await expect(row(page, "Orc")).toContainText(/43 \/ 60.*Bleeding 2/);
  await give({ ...STRIKE, faces: [2] });
  await expect(entries(page).first()).toContainText("Fumble");
  await expect(button(page, "Adjust the wound")).toHaveCount(0);
});

test("without tables, a wound form stays on its attack until it is used or dismissed", async ({
  page,
  phone,
}) => {
  const give = await duel(page, phone);
  await give({ ...STRIKE, faces: [57] });
  const form = page.getByRole("group", { name: "Wound for Orc" });
  await expect(form.getByRole("definition")).toHaveText(["87", "1", "d100"]);
  await expect(page.getByRole("group", { name: "Overrule" })).toHaveCount(0);
  await field(form, "Hits").fill("9");
  await give({ type: "advanceTurn" });
  await useRealDice(page);
  await button(form, "d100").click();
  await typeFaces(page, "66");
  await expect(form.getByRole("definition").last()).toHaveText("66");
  await expect(button(form, "Wound Orc")).toBeInViewport();
  await form.getByText("Parry, death").click();
  await field(form, "Must parry").fill("1");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(row(page, "Orc")).toContainText(/51 \/ 60.*Must parry/);
  await expect(form).toBeHidden();
  await give({ type: "undo" });
  await button(form, "No wound").click();
  await expect(form).toBeHidden();

  await importTable(page, "Cudgel", CUDGEL);
  await give({ ...STRIKE, faces: [80, 82] });
  await expect(form.getByRole("definition")).toHaveText([/^C/, "82"]);
  await expect(form).toContainText("The attack's 14 hits came off already.");
  await showTab(phone, "Log");
  await expect(entries(phone).first()).toContainText(/14 hits, C.*82, left to the GM/);

  await button(page, "Call for a save").click();
  await field(dialog(page), "Save").selectOption({ index: 1 });
  await field(page, "Attack level").fill("5");
  await button(dialog(page), "Ada").click();
  await button(page, "Roll saves").click();
  await typeFaces(page, "60");
  await expect(entries(page).first()).toContainText(/70.*Failed/);

  await give({ type: "editCombatant", combatantId: "Orc", stats: { level: 3 } });
  await button(page, "Call for a save").click();
  await field(dialog(page), "Save").selectOption({ index: 1 });
  await field(page, "Attack level").fill("5");
  for (const name of ["Ada", "Orc"]) await button(dialog(page), name).click();
  await button(page, "Roll saves").click();
  await typeFaces(page, "65 65");
  await expect(lines(page)).toHaveText([/Ada.*DC 70.*Failed/, /Orc.*DC 60.*Saved/]);
  await expect(entries(page).first()).not.toContainText("save, DC");
});

test("a parry shows the odds each way, from a guess that is remembered", async ({ page, phone }) => {
  await duel(page, phone);
  await importTable(page, "Arrow", "Result,1\n1-150,1");
  await importTable(page, "Cudgel", CUDGEL);
  await importTable(page, "Krush", KRUSH);
  await button(phone, "Parry with 0").tap();
  await expect(dialog(phone)).toContainText("There are odds once the attack has a table");
  await field(phone, "DB guess").fill("20");
  await field(phone, "Armor type guess").fill("1");
  await field(phone, "Attack bonus guess").fill("40");
  await expect(odds(phone, "Severity C")).toHaveText(["30%", "20%"]);
  await field(phone, "Parry").fill("202");
  await button(phone, "Set parry").tap();
  await expect(dialog(phone).getByRole("alert")).toContainText("50");
  await field(phone, "Parry").fill("7");
  await phone.getByRole("slider").fill("10");
  await expect(odds(phone, "Severity C")).toHaveText(["20%", "10%"]);
  await expect(odds(phone, "Severity C").last()).toBeInViewport({ ratio: 1 });
  await expectAccessible(phone);
  await phone.getByRole("switch", { name: "Only against Orc" }).tap();
  await button(phone, "Set parry").tap();
  await expect(row(page, "Ada")).toContainText("Parry 10");
  await phone.reload();
  await button(phone, "Parry with 10 against Orc").tap();
  await expect(odds(phone, "Severity C")).toHaveText(["20%", "10%"]);
});

test("the odds follow a new table, and say how much it leaves to the GM", async ({ page, phone }) => {
  await duel(page, phone);
  await expect(button(page, "Attack Orc")).toHaveText("83");
  await importTable(page, "Cudgel", CUDGEL.replace("61-100,6", "61-100,oops"));
  await expect(page.getByRole("button", { name: /^Balanced/ })).toContainText("≥30%");
  await button(page, "Parry with 0").click();
  await expect(odds(page, "Left to the GM")).toHaveText(["40%", "40%"]);
});

test("orcs that were added by name get their numbers once, and one that differs keeps its own", async ({
  page,
}) => {
  await openTable(page, "Rolemaster");
  await field(page, "How many").fill("3");
  await field(page, "Combatant name").fill("Orc");
  await page.keyboard.press("Enter");
  const hits = page.getByTitle("Damage or heal");

  async function setHits(name: string, most: string, flipped: boolean): Promise<void> {
    await button(page, `Edit ${name}`).click();
    await field(page, "Max HP").fill(most);
    if (flipped) await page.getByRole("switch", { name: /^Same numbers for/ }).click();
    await button(page, "Save").click();
    await expect(dialog(page)).toBeHidden();
  }

  await setHits("Orc 1", "45", false);
  await expect(hits).toContainText(["/ 45", "/ 45", "/ 45"]);
  await setHits("Orc 2", "80", false);
  await expect(hits).toContainText(["/ 45", "/ 80", "/ 45"]);
  await setHits("Orc 3", "30", true);
  await expect(hits).toContainText(["/ 30", "/ 80", "/ 30"]);
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(hits).toContainText(["/ 45", "/ 80", "/ 45"]);
});
