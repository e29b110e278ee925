import { expect, type Page } from "@playwright/test";

const TOUCH_PX = 44;
const UPRIGHT = { width: 360, height: 740 };
const ON_ITS_SIDE = { width: 740, height: 360 };

/** Nothing on show scrolls sideways or sticks out, and a finger can hit every control. */
async function expectFit(page: Page, where: string): Promise<void> {
  const faults = await page.evaluate((least) => {
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const shown = [document.documentElement, scope, ...scope.querySelectorAll("*")].filter(
      (part): part is HTMLElement =>
        part instanceof HTMLElement && part.checkVisibility({ visibilityProperty: true }),
    );
    const tag = (part: HTMLElement): string => part.outerHTML.slice(0, 160);
    const scrolls = (part: HTMLElement): boolean =>
      part === document.documentElement || getComputedStyle(part).overflowY === "auto";
    const controls = shown.filter(
      (part) => part.matches("a, button, input, select, summary, textarea") && !part.closest(".skip-links"),
    );
    const { width } = document.documentElement.getBoundingClientRect();
    return [
      ...shown
        .filter((part) => scrolls(part) && !part.matches("textarea") && part.scrollWidth > part.clientWidth)
        .map((part) => `scrolls sideways: ${tag(part)}`),
      ...controls
        .filter((part) => part.getBoundingClientRect().right > width + 0.5)
        .map((part) => `sticks out: ${tag(part)}`),
      ...controls
        .filter((part) => Math.min(part.offsetWidth, part.offsetHeight) < least)
        .map((part) => `too small: ${tag(part)}`),
    ];
  }, TOUCH_PX);
  expect.soft(faults, where).toEqual([]);
}

/** It leaves the phone upright. */
export async function expectFitBothWays(phone: Page, where: string): Promise<void> {
  for (const size of [ON_ITS_SIDE, UPRIGHT]) {
    await phone.setViewportSize(size);
    await expectFit(phone, `${where}, ${size.width} px wide`);
  }
}
