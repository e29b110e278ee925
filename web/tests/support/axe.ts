import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** A modal makes the rest of the page inert, so only the topmost one is worth scanning. */
const TOP_DIALOG = "dialog[open]:not(:has(dialog[open]))";
/** The only rules whose verdict a change of colours can alter. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/** Scans the open dialog, or else the whole page, in the dark scheme and the light one. */
export async function expectAccessible(page: Page): Promise<void> {
  const inDialog = (await page.locator(TOP_DIALOG).count()) > 0;
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The usual mode opens a second page for every scan, which only frames need.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({
      resultTypes: ["violations"],
      rules: colorScheme === "dark" ? { "target-size": { enabled: true } } : {},
    });
    if (colorScheme === "light") axe.withRules(COLOUR_RULES);
    if (inDialog) axe.include(TOP_DIALOG);
    const { violations } = await axe.analyze();
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(faults, `axe, in the ${colorScheme} scheme`).toEqual([]);
  }
}
