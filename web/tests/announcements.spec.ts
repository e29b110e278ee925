import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { Network } from "./support/network";
import { seated } from "./support/seated";

function spoken(page: Page): Locator {
  return page.getByRole("log", { name: "Announcements" }).locator("p");
}

test("turns and rolls that arrive together are all announced, in order", async ({ page, phone }) => {
  const network = await Network.of(phone);
  const { command, roll, foes } = await seated(page, phone);
  await network.cut();
  await roll("1d1+10");
  await command({ type: "advanceTurn" });
  await roll("1d1+20");
  network.mend();
  await expect(spoken(phone)).toHaveText([/rolled 1d1\+10: 11/, `${foes[1].name}'s turn.`, /: 21/]);
});

test("catching up on many entries announces only the last few", async ({ page, phone }) => {
  const network = await Network.of(phone);
  const { roll } = await seated(page, phone);
  await network.cut();
  for (let bonus = 1; bonus <= 120; bonus++) await roll(`1d1+${bonus}`);
  network.mend();
  await expect(spoken(phone)).toHaveText(["A lot has happened. The latest:", /: 119/, /: 120/, /: 121/]);
});
