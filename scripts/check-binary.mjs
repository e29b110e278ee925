// Starts a binary in an empty folder, and checks that it serves the app and a fight.
import assert from "node:assert/strict";
import { Server } from "../web/tests/support/server.mjs";

const server = new Server([], process.argv[2]);
let token = "";

/**
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<Response>}
 */
async function ask(path, body) {
  const reply = await fetch(server.url + path, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  assert.ok(reply.ok, `${path} answered ${reply.status}`);
  return reply;
}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function call(path, body) {
  return (await ask(`/api${path}`, body)).json();
}

try {
  await server.start();
  const page = await (await ask("/")).text();
  const assets = page.match(/\/assets\/[^"]+/g) ?? [];
  assert.ok(
    assets.some((path) => path.endsWith(".js")),
    "the page has no script",
  );
  for (const path of assets) await ask(path);

  ({ token } = await call("/auth/guest", {}));
  const { id } = await call("/campaigns", { name: "Check", ruleset: "dnd5e", content: "sample" });
  const commands = `/encounters/${(await call(`/campaigns/${id}`)).currentEncounterId}/commands`;
  const { combatants, statBlocks } = (await call(commands, { type: "start" })).encounter;
  const [attacker, target] = combatants;
  const attack = statBlocks[attacker.statBlockId].attacks[0].name;
  const { events } = await call(commands, {
    type: "attack",
    attackerId: attacker.id,
    targetId: target.id,
    attack,
  });
  assert.equal(events[0].type, "attackResolved");
  console.log(`${process.argv[2]} serves the app and a fight: ${events[0].text}`);
} finally {
  await server.dispose();
}
