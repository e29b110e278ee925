import type { Page } from "@playwright/test";
import type { Character } from "../src/api/types";
import { expect, test } from "./support/fixtures";
import { call, seated } from "./support/seated";
import { button, dialog, field, showTab } from "./support/table";

async function longSheet(gm: Page, phone: Page): Promise<string> {
  const { characterId } = await seated(gm, phone, "rolemaster");
  const rows = Array.from({ length: 149 }, (_, index) => `Craft ${index},${index},Guild ${index % 12}`);
  const data = ["name,bonus,group", ...rows, "Épée,70,Weapons"].join("\n");
  const headers = { "content-type": "application/octet-stream" };
  await expect(
    await phone.request.post(`/api/characters/${characterId}/skills/import`, { data, headers }),
  ).toBeOK();
  await showTab(phone, "Sheet");
  await button(phone, "Roll Épée").scrollIntoViewIfNeeded();
  return characterId;
}

test("a 150-skill sheet is searched from anywhere in it, with the matches above the keyboard", async ({
  page,
  phone,
}) => {
  await longSheet(page, phone);
  const filter = field(phone, "Filter skills");
  await expect(filter).toBeInViewport({ ratio: 1 });
  await filter.tap();
  await phone.setViewportSize({ width: 390, height: 420 });
  await filter.pressSequentially("guild 11 craft");
  await expect(button(phone, "Roll Craft 11")).toBeInViewport({ ratio: 1 });
  await filter.fill("epee");
  await expect(phone.locator(".skill")).toHaveCount(1);
  await expect(filter).toBeInViewport({ ratio: 1 });
  await expect(button(phone, "Roll Épée")).toBeInViewport({ ratio: 1 });
  await phone.keyboard.press("Enter");
  await expect(field(dialog(phone, "Épée"), "Situational modifier")).toBeFocused();
});

test("one tap makes a favourite, and changes nothing else about the skill", async ({ page, phone }) => {
  const characterId = await longSheet(page, phone);
  const skills = async (): Promise<object[]> =>
    (await call<Character>(phone, "GET", `/characters/${characterId}`)).skills.map((skill) => ({
      ...skill,
      favourite: undefined,
    }));
  const before = await skills();
  const star = button(phone, "Favourite Épée");
  await star.tap();
  await expect(phone.locator(".skill").first()).toContainText("Épée");
  await expect(star).toHaveAttribute("aria-pressed", "true");
  await expect(star).toBeFocused();
  expect(await skills()).toEqual(before);
  await phone.keyboard.press("Enter");
  await expect(phone.locator(".skill").last()).toContainText("Épée");
});
