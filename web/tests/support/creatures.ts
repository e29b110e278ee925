import { expect, type Locator, type Page } from "@playwright/test";
import { button, dialog } from "./table";

function monster(name: string, type: string, challenge: number): object {
  return {
    index: name.toLowerCase().replaceAll(" ", "-"),
    name,
    type,
    size: "Small",
    alignment: "unaligned",
    armor_class: [{ type: "natural", value: 12 }],
    hit_points: 40,
    hit_dice: "9d6",
    hit_points_roll: "9d6+9",
    speed: { walk: "25 ft." },
    strength: 9,
    dexterity: 15,
    constitution: 12,
    intelligence: 7,
    wisdom: 10,
    charisma: 6,
    challenge_rating: challenge,
    special_abilities: [{ name: "Cackle", desc: "It laughs for 1d4 rounds." }],
    actions: [
      {
        name: "Ladle",
        desc: "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) bludgeoning damage.",
        attack_bonus: 3,
        damage: [{ damage_type: { index: "bludgeoning", name: "Bludgeoning" }, damage_dice: "1d4+2" }],
      },
    ],
  };
}

/** Made-up monsters in the 5e-database's format, enough for two pages. */
export const MONSTERS = JSON.stringify([
  monster("Goblin", "humanoid", 0.25),
  monster("Goblin Cook", "humanoid", 1),
  monster("Wolf", "beast", 1),
  ...Array.from({ length: 40 }, (_, index) => monster(`Slime ${index + 10}`, "ooze", 2)),
]);

export async function chooseFile(opener: Locator, name: string, content: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([opener.page().waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export async function openImport(page: Page): Promise<Locator> {
  await button(page, "Bestiary").click();
  await button(page, "Import").click();
  return dialog(page, "Import");
}

/** Leaves the bestiary open. */
export async function importMonsters(page: Page): Promise<Locator> {
  const importer = await openImport(page);
  await chooseFile(button(importer, "Choose a file"), "monsters.json", MONSTERS);
  await expect(importer).toContainText("Found 43 creatures");
  await button(importer, "Import").click();
  await button(importer, "Done").click();
  return dialog(page, "Bestiary");
}
