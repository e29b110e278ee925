import { test as base, expect, type Page } from "@playwright/test";
import { PHONE } from "./browser.mjs";
import { Server } from "./server.mjs";

interface Fixtures {
  server: Server;
  /** A second browser with its own cookies. */
  phone: Page;
}

/** Any test also fails on an uncaught error or a breach of the content security policy. */
async function watched(page: Page, use: (page: Page) => Promise<void>): Promise<void> {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  await use(page);
  expect(faults).toEqual([]);
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.dispose();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: ({ page }, use) => watched(page, use),
  phone: async ({ browser, baseURL }, use) => {
    const context = await browser.newContext({ ...PHONE, baseURL });
    await watched(await context.newPage(), use);
    await context.close();
  },
});

export { expect };
