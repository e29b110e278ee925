import type { Locator } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { MONSTERS } from "./support/creatures";
import { crowdedFight, SMALL_LAPTOP } from "./support/crowd";
import { expect, test } from "./support/fixtures";
import { call, sampleFight } from "./support/seated";
import { actions, activeName, button, entries, field, names, row, showTab } from "./support/table";

/** Whether all of it is on the screen, with nothing drawn over its top or its bottom. */
function isInSight(part: Element): boolean {
  const { x, width, top, bottom } = part.getBoundingClientRect();
  return [top + 1, bottom - 2].every((y) => part.contains(document.elementFromPoint(x + width / 2, y)));
}

async function expectInSight(parts: Locator, count = 1): Promise<void> {
  for (let place = 0; place < count; place++) {
    const part = parts.nth(place);
    await expect(part).toBeInViewport({ ratio: 0.99 });
    await expect.poll(() => part.evaluate(isInSight), `${part} is uncovered`).toBe(true);
  }
}

for (const ruleset of ["dnd5e", "rolemaster", "d6"] as const) {
  test(`a ${ruleset} turn fits a GM's small laptop and a player's small phone`, async ({ page, phone }) => {
    const { command, hero } = await crowdedFight(page, phone, ruleset);
    await command({ type: "advanceTurn" });
    await command({ type: "advanceTurn" });
    await expect(activeName(page)).toHaveText(hero.name);
    await expect(page.locator(".combatant .effect")).toHaveCount(8);

    await test.step("the GM has all 12 rows, the actions, the stances, Add and the latest entry", async () => {
      await expectInSight(page.locator(".combatant"), 12);
      await expectInSight(actions(page), 6);
      await expectInSight(page.locator(".stance"), 3);
      await expectInSight(button(page, "Add"));
      await expectInSight(entries(page).filter({ hasText: `${hero.name}'s turn` }));
    });

    await test.step("the player has hit points, six actions, the stances and End turn", async () => {
      await expect(phone.locator(".own-health")).toContainText(`${hero.hp} / ${hero.maxHp}`);
      await expectInSight(phone.locator(".own-health"));
      await expectInSight(actions(phone), 6);
      await expectInSight(phone.locator(".stance"), 3);
      await expectInSight(button(phone, "End turn"));
    });

    await test.step("and after choosing an action, six targets with their odds", async () => {
      await actions(phone).nth(5).tap();
      const targets = phone.getByRole("button", { name: /^Attack / });
      await expectInSight(targets, 6);
      for (let place = 0; place < 6; place++)
        await expect(targets.nth(place)).toContainText(
          ruleset === "rolemaster" ? /% critical.*% to hit$/ : /% to hit$/,
        );
    });
  });
}

test("a phone has one scrolling pane, and hit points, the turn and the roll stay in sight", async ({
  page,
  phone,
}) => {
  const { foes, roll } = await crowdedFight(page, phone);
  await roll("1d1+41");
  await names(phone).last().scrollIntoViewIfNeeded();
  const scrolling = await phone
    .locator("html, body, body *")
    .evaluateAll(
      (all) =>
        all.filter((one) => one.scrollHeight > one.clientHeight && getComputedStyle(one).overflowY === "auto")
          .length,
    );
  expect(scrolling).toBe(1);
  for (const tab of ["Fight", "Sheet", "Log"] as const) {
    await showTab(phone, tab);
    await expectInSight(phone.locator(".own-health"));
    await expectInSight(phone.locator(".glance-turn", { hasText: foes[0].name }));
    await expectInSight(phone.locator(".glance-roll", { hasText: "42" }));
  }
});

test("no column is wider than its room, from a tablet to a large laptop", async ({ page, phone }) => {
  await crowdedFight(page, phone, "d6");
  await expect(button(page, "Edit stats")).toBeVisible();
  for (const width of [900, 1080, 1081, 1200, 1275, 1280, 1920]) {
    await page.setViewportSize({ width, height: 720 });
    const spilling = await page
      .locator(".panel, .fight-head, .fight-list, .stage-bar, .stage")
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.className),
      );
    expect(spilling, `${width} px wide`).toEqual([]);
  }
});

test("the forecast stands beside the roster while it is being edited", async ({ page, phone }) => {
  const { fallen } = await crowdedFight(page, phone);
  const chance = page.locator(".verdict-chance");
  await button(page, "Forecast").click();
  await expectInSight(chance);
  await expectInSight(page.locator(".combatant"), 12);
  await page.setViewportSize({ ...SMALL_LAPTOP, height: 560 });
  await expectInSight(page.locator(".dial button"), 4);
  await page.setViewportSize(SMALL_LAPTOP);

  await button(page, "Encounters").click();
  await page.getByRole("button", { name: /^Copy / }).click();
  await expect(page.getByRole("heading", { name: "Preparing" })).toBeVisible();
  await button(page, `Edit ${fallen.name}`).click();
  await button(page, "Remove from fight").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await field(page, "Combatant name").fill("Bystander");
  await page.keyboard.press("Enter");
  await expect(row(page, "Bystander")).toBeVisible();
  await expect(page.locator(".verdict")).toContainText("Bystander", { timeout: 30_000 });
  await expectInSight(chance);
  await expectInSight(page.locator(".combatant"), 12);
  await expectInSight(button(page, "Add"));
  await expectInSight(page.locator(".dial button"), 4);
});

test("a television with 20 combatants shows who is up and next, whole, and counts the rest", async ({
  page,
  phone: television,
}) => {
  const { campaignId, command, foes } = await sampleFight(page, "dnd5e");
  const before = (await command({ type: "setRevealed", combatantId: foes[0].id, revealed: true })).encounter;
  const count = 20 - before.combatants.length;
  await command({ type: "addCombatant", name: "Pygmy Quaggoth", count, stats: { maxHp: 9 } });
  const { screen } = await call<{ screen: { code: string } }>(
    page,
    "POST",
    `/campaigns/${campaignId}/screen`,
  );
  await television.emulateMedia({ reducedMotion: "reduce" });
  await television.setViewportSize({ width: 1920, height: 1080 });
  await television.goto(`/screen/${screen.code}`);
  const rows = television.getByRole("listitem");

  for (let turn = 0; turn < 20; turn++) {
    const { combatants, activeId, nextId } = (await command({ type: "advanceTurn" })).encounter;
    const [active, next] = [activeId, nextId].map(
      (wanted) => combatants.find(({ id }) => id === wanted)?.name ?? "",
    );
    await expect(television.getByRole("region", { name: "Turn" })).toContainText(`${active}Next: ${next}`);
    await expect(rows.nth(0).locator("strong")).toHaveText(active ?? "");
    await expect(rows.nth(1).locator("strong")).toHaveText(next ?? "");
    await expect(rows).toHaveCount(11);
    const clipped = await television
      .locator(".screen-order, .screen-order :is(li, .clip), .screen-turn, .screen-turn > *")
      .evaluateAll((all) =>
        all
          .filter((one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth)
          .map((one) => one.outerHTML.slice(0, 120)),
      );
    expect(clipped).toEqual([]);
  }
  await expectInSight(rows, 11);
  await expectInSight(television.getByText("and 9 more"));
  await expectAccessible(television);
});

test("twenty actions fit the GM's panel, and push neither the stances nor the targets off a phone", async ({
  page,
  phone,
}) => {
  const { command, hero } = await crowdedFight(page, phone);
  const attacks = Array.from({ length: 20 }, (_, place) => ({
    name: `Scorching ray ${place + 1}`,
    roll: "1d20+7",
    damage: [{ roll: "2d6", type: "fire" }],
  }));
  await command({ type: "editCombatant", combatantId: hero.id, stats: { attacks } });
  await command({ type: "advanceTurn" });
  await command({ type: "advanceTurn" });
  await expectInSight(actions(page), 20);
  await expectInSight(phone.locator(".stance"), 3);
  await actions(phone).nth(19).tap();
  await expectInSight(phone.getByRole("button", { name: /^Attack / }), 6);
});

test("under a full order, suggestions and the newly added are in sight", async ({ page, phone }) => {
  const { campaignId } = await crowdedFight(page, phone);
  await page.request.post(`/api/campaigns/${campaignId}/import`, { data: Buffer.from(MONSTERS) });
  await field(page, "Combatant name").fill("4 gob");
  await expectInSight(page.getByRole("option"), 2);
  await page.getByRole("option").first().click();
  await expect(names(page)).toHaveCount(16);
  await expectInSight(page.locator(".combatant").last());
  await expectInSight(button(page, "Add"));
});
