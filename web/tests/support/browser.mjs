// Plain JavaScript, because the screenshot script shares it and Node 20 runs no TypeScript.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Browsers treat localhost as secure, which hides faults that a home network would show. */
export const MADE_UP_HOST = "game-night.test";

export const LAPTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** The first draws no window around each page, which takes a third off the tests' time. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** @returns {string} */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM || candidates.find(existsSync);
  if (!found) throw new Error("Chromium isn't on PATH. Install it, or set CHROMIUM to its full path.");
  return found;
}

/** @returns {import("@playwright/test").LaunchOptions} */
export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${MADE_UP_HOST} 127.0.0.1`,
    ],
  };
}
