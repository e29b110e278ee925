import { expect, type Locator, type Page } from "@playwright/test";

/** What is wrong with the focus, as a sighted keyboard user would find it. */
function focusFault(): string | null {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return "it is on the body";
  // A segmented switch draws the ring on the text beside its unseen radio button.
  const ringed = (focused.matches("[type=radio]") && focused.nextElementSibling) || focused;
  const tag = focused.outerHTML.slice(0, 120);
  if (getComputedStyle(ringed).outlineStyle === "none") return `no ring on ${tag}`;
  const { x, y, width, height } = focused.getBoundingClientRect();
  const onTop = document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20));
  return focused.contains(onTop) ? null : `out of sight: ${tag}`;
}

/** Drives a page by key presses alone, and checks after each that the focus can be seen. */
export class Keys {
  constructor(private readonly page: Page) {}

  async expectFocusShown(): Promise<void> {
    await expect.poll(() => this.page.evaluate(focusFault), { intervals: [50] }).toBeNull();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.expectFocusShown();
    }
  }

  /** Types into a field once it has the focus. */
  async type(field: Locator, text: string): Promise<void> {
    await expect(field).toBeFocused();
    await this.page.keyboard.type(text);
  }

  /** Fails when the control is more than `most` presses away. */
  async reach(control: Locator, most: number, key = "Tab"): Promise<void> {
    for (let presses = 0; presses < most; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) break;
      await this.press(key);
    }
    await expect(control).toBeFocused();
  }

  async use(control: Locator, most: number, key = "Tab"): Promise<void> {
    await this.reach(control, most, key);
    await this.press("Enter");
  }

  async expectDialogClosed(): Promise<void> {
    await expect(this.page.locator("dialog[open]")).toHaveCount(0);
    await this.expectFocusShown();
  }
}
