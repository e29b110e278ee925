// Draws the home-screen icons in public/ from icon.svg. Run it after changing that file.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/browser.mjs";

const PUBLIC = new URL("../public/", import.meta.url);
const svg = readFileSync(new URL("icon.svg", PUBLIC), "utf8");
const { background_color: ground } = JSON.parse(readFileSync(new URL("manifest.json", PUBLIC), "utf8"));

/** A phone cuts its own shape out of the last two, so they fill their square and leave a margin. */
const ICONS = [
  { name: "icon-192.png", size: 192, background: "none", margin: 0 },
  { name: "icon-512.png", size: 512, background: "none", margin: 0 },
  { name: "icon-maskable.png", size: 512, background: ground, margin: 48 },
  { name: "apple-touch-icon.png", size: 180, background: ground, margin: 4 },
];

const browser = await chromium.launch(launchOptions());
try {
  for (const { name, size, background, margin } of ICONS) {
    const page = await browser.newPage({ viewport: { width: size, height: size } });
    await page.setContent(
      `<body style="display: grid; margin: ${margin}px; background: ${background}">${svg}`,
    );
    await page.screenshot({ path: fileURLToPath(new URL(name, PUBLIC)), omitBackground: true });
  }
} finally {
  await browser.close();
}
