import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";
import { button, dialog, invitePath, join, openTable, saveCharacter, showTab } from "./support/table";

const TOUCH_PX = 44;

async function startSample(page: Page): Promise<void> {
  await openTable(page, "Fifth edition", "Try a sample table");
  await button(page, "Start in order").click();
  await page.locator(".skill-roll").first().click();
  await expect(page.locator(".entry .die").first()).toBeVisible();
}

test("axe finds nothing on the GM's screens", async ({ page }) => {
  // Eleven full scans take over a minute on a busy machine.
  test.slow();
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Rolemaster" })).toBeVisible();
  await expectAccessible(page);
  await startSample(page);
  await expectAccessible(page);
  for (const name of [
    /^Invite$/,
    /^Encounters$/,
    /^New character$/,
    /^Add skill$/,
    /^Call for a save$/,
    /^Damage or heal/,
    /^Initiative of/,
    /^Settings$/,
  ]) {
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name }).first().click();
    await expect(dialog(page)).not.toContainText("Loading");
    await expectAccessible(page);
  }
  await button(page, "Edit stances").click();
  await expectAccessible(page);
});

test("a narrow phone is accessible and fits", async ({ page, phone }) => {
  await phone.setViewportSize({ width: 360, height: 740 });
  await startSample(page);
  await phone.goto(await invitePath(page));
  await expect(button(phone, "Join the table")).toBeVisible();
  await expectAccessible(phone);
  await join(page, phone, "Pia");
  await button(phone, "Make a character and join").click();
  await saveCharacter(phone, "Pike");
  await expect(phone.locator(".stances")).toBeVisible();

  for (const tab of ["Sheet", "Fight", "Log"] as const) {
    await showTab(phone, tab);
    await expectAccessible(phone);
    const tooWide = await phone
      .locator("html, .play, .panel, .scroll")
      .evaluateAll((parts) =>
        parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className),
      );
    expect(tooWide).toEqual([]);
    const tooSmall = await phone
      .locator("button:visible, input:visible, a:visible")
      .evaluateAll(
        (targets: HTMLElement[], least) =>
          targets
            .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < least)
            .map((target) => target.outerHTML),
        TOUCH_PX,
      );
    expect(tooSmall).toEqual([]);
  }
});
