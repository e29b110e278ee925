import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/fixtures";
import { fighter, SURE, scene } from "./support/scene";
import { button } from "./support/table";

const club = (damage: number) => [{ name: "Club", roll: SURE, damage: [{ roll: `${damage}` }] }];
const BOLT = {
  resources: [{ name: "Charge", max: 1 }],
  actions: [
    { name: "Bolt", costs: { Charge: 1 }, steps: [{ damage: [{ roll: "20" }] }] },
    { name: "Howl", targets: 0, steps: [{ note: "All flee." }] },
  ],
};

test("the best move is one tap to see and one to make", async ({ page, phone }) => {
  const ogre = fighter("Ogre", "foe", { maxHp: 20, attacks: club(90) });
  await scene(page, phone, { ...BOLT, attacks: club(9) }, fighter("Rat", "foe", { maxHp: 1 }), ogre);
  await expect(button(phone, "Best move")).toHaveCount(0);
  await button(page, "Best move").click();
  const best = page.getByRole("list", { name: "Moves" }).locator("li").first();
  await expect(best).toContainText(/Bolt on Ogre.*100%/, { timeout: 60_000 });
  await expect(best).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await best.getByRole("button").dblclick();
  await expect(page.locator(".entry").first()).toContainText("Bolt");
});

test("a best move names a spell's level only above its own, and casts it at that level", async ({
  page,
  phone,
}) => {
  const spellcasting = { dc: 13, attack: 5, modifier: 3, level: 3, slots: [1, 1], spells: ["Magic Missile"] };
  const jolt = { name: "Jolt", levels: [1, 3], costs: { Charge: 1 }, steps: [{ damage: [{ roll: "1" }] }] };
  const ada = { spellcasting, resources: [{ name: "Charge", max: 3 }], actions: [jolt] };
  await scene(page, phone, ada, fighter("Ogre", "foe", { attacks: club(90) }), fighter("Rat", "foe"));
  const move = { targetIds: ["Ogre"], stance: null, partyWins: 0.5, margin: 0.02 };
  const moves = [
    { ...move, action: "Magic Missile", level: 1 },
    { ...move, action: "Magic Missile", level: 2 },
    { ...move, action: "Jolt", level: 3, targetIds: ["Ogre", "Rat"] },
  ];
  await page.route("**/moves", (route) => route.fulfill({ json: { moves, seed: 1, stoppedEarly: false } }));
  await button(page, "Best move").click();
  await expect(page.getByRole("list", { name: "Moves" }).locator("li > :first-child")).toHaveText([
    "Magic Missile on Ogre",
    "Magic Missile at level 2 on Ogre",
    "Jolt × 3 on Ogre and Rat",
  ]);
  await button(page, "Do it: Magic Missile at level 2 on Ogre").click();
  await expect(page.locator(".actor").getByRole("button", { name: /^2nd level: 0/ })).toBeVisible();
});

test("a forecast counts slots by their level", async ({ page, phone }) => {
  const spellcasting = { dc: 13, attack: 5, modifier: 3, level: 1, slots: [1], spells: ["Magic Missile"] };
  await scene(page, phone, { spellcasting }, fighter("Ogre", "foe", { maxHp: 6, attacks: club(90) }));
  await button(page, "Forecast").click();
  const spent = page.getByRole("list", { name: "Spent on average" });
  await expect(spent).toHaveText("Ada: 1.0 × 1st-level slot", { timeout: 60_000 });
});

test("a forecast tells its cost, its gaps and a fight, and a balance is one step", async ({
  page,
  phone,
}) => {
  const rats = fighter("Rat", "foe", { maxHp: 20, attacks: club(20) }, 3);
  await scene(page, phone, { ...BOLT, attacks: club(20) }, rats);
  await button(page, "Forecast").click();
  const panel = page.getByRole("region", { name: "Forecast" });
  await expect(panel.locator(".verdict-chance")).toHaveText("0%", { timeout: 60_000 });
  await expect(panel.getByRole("list", { name: "Not played" })).toHaveText("Ada: Howl");
  await expect(panel.locator(".verdict")).toContainText("Someone drops100%");
  await panel.getByText("A typical fight").click();
  await expect(panel.locator(".story").first()).toContainText(/Round 1.*Rat \d hits Ada/s);

  await panel.getByRole("button", { name: /^Easy/ }).click();
  const apply = panel.getByRole("button", { name: /^Apply: Remove/ }).first();
  await expect(apply).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);
  await apply.click();
  await expect(panel.locator(".verdict-chance")).toHaveText("100%", { timeout: 60_000 });
  await expect(panel.locator(".verdict-chance")).toBeInViewport();
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(panel.locator(".verdict-chance")).toHaveText("0%", { timeout: 60_000 });
});

test("a monster's scores show the modifiers that they roll with", async ({ page, phone }) => {
  const ogre = fighter("Ogre", "foe", { profile: { scores: { str: 19, int: 5 } } });
  await scene(page, phone, { attacks: club(9) }, ogre);
  await button(page, "Next turn").click();
  await expect(page.getByRole("group", { name: "Ability checks" })).toContainText(/Str 19\+4Int 5[−-]3/);
});
