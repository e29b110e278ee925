// Fills a log with 10,000 entries on the real binary, pages all of it in on a phone, and prints frame times.
// Usage: node scripts/log-scroll.mjs [ENTRIES] [CPU_SLOWDOWN]
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions, PHONE } from "../tests/support/browser.mjs";
import { Server } from "../tests/support/server.mjs";

/** @typedef {import("@playwright/test").Page} Page */

const [ENTRIES = 10_000, SLOWDOWN = 1] = process.argv.slice(2).map(Number);
const EXPRESSIONS = ["1d20+5", "4d6kh3", "2d20kl1+3", "20d6", "1d100"];
const WRITERS = 16;
const FRAMES = 600;
/** One that took longer has missed a refresh at 60 Hz. */
const LATE_MS = 25;

/**
 * @param {Server} server
 * @param {string} [token]
 * @returns {(path: string, body?: object) => Promise<Record<string, string>>}
 */
function poster(server, token) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return async (path, body = {}) => {
    const reply = await fetch(`${server.url}/api${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return reply.json();
  };
}

/**
 * Scrolls by `step` pixels on every frame, from `start` of the way down.
 * @param {Page} page
 * @param {string} name
 * @param {number} start
 * @param {number} step
 */
async function measure(page, name, start, step) {
  const { times, elements } = await page.locator(".log-scroll").evaluate(
    async (list, { start, step, frames }) => {
      const frame = () => new Promise(requestAnimationFrame);
      list.scrollTop = start * list.scrollHeight;
      await new Promise((resolve) => setTimeout(resolve, 500));
      const times = [];
      let elements = 0;
      for (let last = await frame(); times.length < frames; ) {
        list.scrollTop += step;
        const now = await frame();
        times.push(now - last);
        last = now;
        elements = Math.max(elements, list.getElementsByTagName("*").length);
      }
      return { times: times.sort((a, b) => a - b), elements };
    },
    { start, step, frames: FRAMES },
  );
  const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
  const late = times.filter((time) => time > LATE_MS).length;
  console.log(
    `${name}: median ${at(0.5)} ms, p95 ${at(0.95)}, p99 ${at(0.99)}, worst ${at(1)};`,
    `${late} of ${FRAMES} frames late; at most ${elements} elements in the log`,
  );
}

const server = new Server();
const browser = await chromium.launch(launchOptions());
try {
  await server.start();
  const post = poster(server, (await poster(server)("/auth/guest")).token);
  const { id, inviteCode } = await post("/campaigns", { name: "A long night", ruleset: "dnd5e" });
  let rolled = 0;
  const roll = () =>
    post(`/campaigns/${id}/rolls`, {
      expression: EXPRESSIONS[rolled++ % EXPRESSIONS.length],
      visibility: "public",
    });
  const write = async () => {
    while (rolled < ENTRIES) await roll();
  };
  await Promise.all(Array.from({ length: WRITERS }, write));

  const page = await browser.newPage({ ...PHONE, baseURL: server.url });
  await page.request.post(`/api/invites/${inviteCode}/join`, { data: { name: "Noor" } });
  await page.goto(`/table/${id}`);
  await page.getByRole("button", { name: "Log", exact: true }).click();
  await page.waitForFunction(
    (count) => {
      document.querySelector(".log-scroll")?.scrollTo(0, 1e9);
      return document.querySelector(`[aria-posinset="${count}"]`);
    },
    ENTRIES,
    { timeout: 0 },
  );

  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  console.log(`${ENTRIES} entries; Chromium ${browser.version()} without a GPU, slowed ${SLOWDOWN} times`);
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}`);
  await measure(page, "Reading, 1,200 px a second", 0.1, 20);
  await measure(page, "Flinging down, 6,000 px a second", 0.3, 100);
  await measure(page, "Flinging up, 6,000 px a second", 0.9, -100);
  const arrivals = setInterval(roll, 200);
  await measure(page, "Reading while 5 rolls a second arrive", 0.5, 20).finally(() =>
    clearInterval(arrivals),
  );
} finally {
  await browser.close();
  await server.dispose();
}
