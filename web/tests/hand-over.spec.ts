import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";
import { button, dialog, join, openTable } from "./support/table";

test("a sample character is handed to a player from the invitation", async ({ page, phone }) => {
  await openTable(page, "D6", "Try a sample table");
  await join(page, phone, "Pia");
  await button(page, "Invite").click();
  await button(page, "Hand Pia a character").click();
  await expectAccessible(page);
  await button(dialog(page, "Who does Pia play?"), "Brick").click();
  await expect(dialog(page, "Invite players")).toContainText("Plays Brick");
  await expect(phone.getByRole("heading", { name: "Brick" })).toBeVisible();
  await expect(button(page, "Ask for initiative")).toBeAttached();
  await expect(button(page, "Start with the party")).toHaveCount(0);
});
