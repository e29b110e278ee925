import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";
import { call, seated } from "./support/seated";
import { button, field } from "./support/table";

interface Manifest {
  start_url: string;
  display: string;
  icons: { src: string; sizes: string; type: string; purpose?: string }[];
}

async function manifestOf(page: Page): Promise<Manifest> {
  const href = await page.locator('link[rel="manifest"]').getAttribute("href");
  return (await page.request.get(href ?? "")).json();
}

function sizeOf(page: Page, src: string): Promise<string> {
  return page.evaluate(async (url) => {
    const { width, height } = await createImageBitmap(await (await fetch(url)).blob());
    return `${width}x${height}`;
  }, src);
}

test("the manifest and its icons are complete", async ({ phone }) => {
  await phone.goto("/");
  const { display, icons } = await manifestOf(phone);
  expect(display).toBe("standalone");
  const drawn = icons.filter(({ type }) => type === "image/png");
  expect(drawn.map(({ sizes, purpose }) => `${sizes} ${purpose ?? "any"}`)).toEqual([
    "192x192 any",
    "512x512 any",
    "512x512 maskable",
  ]);
  for (const { src, sizes } of drawn) expect(await sizeOf(phone, src)).toBe(sizes);
  const apple = await phone.locator('link[rel="apple-touch-icon"]').getAttribute("href");
  expect(await sizeOf(phone, apple ?? "")).toBe("180x180");
});

test("the icon leads back to the last table", async ({ page, phone }) => {
  const { campaignId } = await seated(page, phone);
  await call(phone, "POST", "/campaigns", { name: "Another night", ruleset: "d6" });
  await phone.goto((await manifestOf(phone)).start_url);
  await expect(phone).toHaveURL(`/table/${campaignId}`);
});

test("an icon that doesn't share the browser's sign-in leads to the old seat", async ({
  page,
  phone,
  server,
}) => {
  const { campaignId, inviteCode, hero } = await seated(page, phone);
  await page.goto(`/table/${campaignId}`);
  await phone.context().clearCookies();
  await phone.goto((await manifestOf(phone)).start_url);
  await field(phone, "Link from your GM").fill("Thursday");
  await button(phone, "Open link").tap();
  await expect(phone.getByRole("alert")).toContainText("That isn't an invite link");
  await expectAccessible(phone);

  await field(phone, "Link from your GM").fill(`Tonight at eight: ${server.url}/join/${inviteCode} !`);
  await button(phone, "Open link").tap();
  await phone.getByText("Played here before?").tap();
  await button(phone, "I am Noor").tap();
  await button(page, "Let them in").click();
  await expect(phone.getByRole("region", { name: `Acting as ${hero.name}` })).toBeVisible();
});
