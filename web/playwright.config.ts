import { defineConfig } from "@playwright/test";
import { LAPTOP, launchOptions } from "./tests/support/browser.mjs";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // Generous, because nothing here measures speed and CI machines are busy.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { ...LAPTOP, launchOptions: launchOptions(), actionTimeout: 15_000, screenshot: "only-on-failure" },
});
