import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { button, dialog, field, invitePath, join, makeCharacter, openTable } from "./support/table";

async function submitAccount(page: Page, username: string): Promise<void> {
  await field(page, "User name").fill(username);
  await field(page, "Password").fill("a long password");
  await page.keyboard.press("Enter");
}

test.beforeEach(({ page }) => openTable(page, "D6"));

test("a guest adds a password and signs in on another device", async ({ page, phone }) => {
  await page.getByRole("link", { name: "All campaigns" }).click();
  await button(page, "Add a name and password").click();
  await submitAccount(page, "morgan");
  await expect(button(page, "Sign out")).toBeVisible();

  await phone.goto("/");
  await button(phone, "Sign in").click();
  await submitAccount(phone, "Morgan");
  await expect(phone.getByRole("link", { name: /D6 table/ })).toBeVisible();
});

test("a campaign is renamed and deleted", async ({ page }) => {
  await page.goto("/");
  await button(page, "Rename D6 table").click();
  await page.keyboard.type("Outer Rim\n");
  await button(page, "Delete Outer Rim").click();
  await button(page, "Delete campaign").click();
  await expect(page.getByText("Your campaigns")).toBeHidden();
});

test("a player who lost their device asks for their seat", async ({ page, phone }) => {
  await join(page, phone, "Pia");
  await makeCharacter(phone, "Pike");
  await phone.context().clearCookies();
  await phone.goto(await invitePath(page));
  await phone.getByText("Ask for your old seat").click();
  await button(phone, "I am Pia").click();
  await button(page, "Let them in").click();
  await expect(phone.getByRole("heading", { name: "Pike" })).toBeVisible();
});

test("a one-time link leads back to a seat, once", async ({ page, phone }) => {
  await join(page, phone, "Pia");
  await button(page, "Invite").click();
  await button(page, "Link back to Pia's seat").click();
  const link = new URL(await field(page, "Seat link").inputValue()).pathname;
  await phone.context().clearCookies();
  await phone.goto(link);
  await button(phone, "Sign in on this device").click();
  await expect(phone.getByRole("banner")).toContainText("Pia");
  await phone.goto(link);
  await button(phone, "Sign in on this device").click();
  await expect(phone.getByRole("alert")).toBeVisible();
});

test("a removed player is out at once, and a replaced link is dead", async ({ page, phone }) => {
  const oldLink = await invitePath(page);
  await join(page, phone, "Pia");
  await button(page, "Invite").click();
  await expect(dialog(page)).toContainText("--lan");
  await button(page, "Remove Pia").click();
  await button(page, "Remove player").click();
  await expect(phone.getByText("You have no seat at this table")).toBeVisible();
  await button(page, "Replace link").click();
  await button(page, "Replace").click();
  await expect(dialog(page)).toHaveCount(1);
  await phone.goto(oldLink);
  await expect(phone.getByText("This invite doesn't work")).toBeVisible();
});

test("changing a password needs the current one, and the new one signs in", async ({ page, phone }) => {
  await page.goto("/");
  await button(page, "Add a name and password").click();
  await submitAccount(page, "morgan");
  await button(page, "Change password").click();
  await field(page, "Current password").fill("not the password");
  await field(page, "New password").fill("a longer password");
  await page.keyboard.press("Enter");
  await expect(page.locator("dialog .error-note")).toBeVisible();
  await field(page, "Current password").fill("a long password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Your password is changed.")).toBeVisible();

  await phone.goto("/");
  await button(phone, "Sign in").click();
  await field(phone, "User name").fill("morgan");
  await field(phone, "Password").fill("a longer password");
  await phone.keyboard.press("Enter");
  await expect(phone.getByRole("link", { name: /D6 table/ })).toBeVisible();
});
