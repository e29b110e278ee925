import type { Page } from "@playwright/test";
import { arrange, hitPoints } from "./support/fight";
import { expect, test } from "./support/fixtures";
import { activeName, button, dialog, field, names, openTable, row } from "./support/table";

/** The rows, of those left in the list, that a job added or changed anything in. */
async function redrawnBy(page: Page, job: () => Promise<void>): Promise<string[]> {
  const watch = await page.locator(".combatants").evaluateHandle((list) => {
    const changes: MutationRecord[] = [];
    const observer = new MutationObserver((records) => changes.push(...records));
    observer.observe(list, { subtree: true, childList: true, attributes: true, characterData: true });
    return () => {
      const touched = [...changes, ...observer.takeRecords()].flatMap(({ target, addedNodes }) => [
        target,
        ...addedNodes,
      ]);
      observer.disconnect();
      return [...list.children]
        .filter((one) => touched.some((node) => one.contains(node)))
        .map((one) => one.querySelector("strong")?.textContent ?? "");
    };
  });
  await job();
  return watch.evaluate((redrawn) => redrawn());
}

test("with 200 combatants a command redraws only the rows that changed", async ({ page }) => {
  await openTable(page, "Fifth edition");
  const fifty = { type: "addCombatant", name: "Rat", count: 50, stats: { maxHp: 9 } } as const;
  await arrange(
    page,
    { type: "addCombatant", id: "king", name: "King", stats: { maxHp: 9 } },
    fifty,
    fifty,
    fifty,
    { ...fifty, count: 49 },
    { type: "start" },
  );
  await expect(names(page)).toHaveCount(200);
  await expect(activeName(page)).toHaveText("King");

  const damaged = await redrawnBy(page, async () => {
    await hitPoints(page, "Rat 180").click();
    await page.keyboard.type("4\n");
    await expect(hitPoints(page, "Rat 180")).toContainText("5 / 9");
  });
  expect(damaged).toEqual(["Rat 180"]);

  const turned = await redrawnBy(page, async () => {
    await button(page, "Next turn").click();
    await expect(activeName(page)).toHaveText("Rat 1");
  });
  expect(turned).toEqual(["King", "Rat 1"]);
  await expect(row(page, "Rat 1")).toBeInViewport();

  const shifted = await redrawnBy(page, async () => {
    await arrange(page, { type: "removeCombatant", combatantId: "king" });
    await expect(names(page)).toHaveCount(199);
  });
  expect(shifted).toEqual([]);

  await button(page, "Call for a save").click();
  await field(page, "Find by name").fill("rat 199");
  await expect(dialog(page).locator(".targets button")).toHaveText(["Rat 199"]);
});
