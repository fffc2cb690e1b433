import { expect, type Locator, type Page } from "@playwright/test";

/** The element's box, or that of its words if it has any and is not a button. */
async function inkOf(target: Locator) {
  const box = await target.boundingBox();
  const width = await target.evaluate((element) => {
    const words = new Range();
    words.selectNodeContents(element);
    const { right } = (element.matches("p,h1,h2,li") ? words : element).getBoundingClientRect();
    return right - element.getBoundingClientRect().left;
  });
  return box && { ...box, width };
}

/** Checks that the pin's tip touches the top right corner of what can be seen of the element. */
export async function expectOn(pin: Locator, target: Locator): Promise<void> {
  await expect
    .poll(async () => {
      const [tip, ink] = await Promise.all([pin.boundingBox(), inkOf(target)]);
      if (!tip || !ink) return Infinity;
      return Math.hypot(tip.x - (ink.x + ink.width), tip.y + tip.height - ink.y);
    })
    .toBeLessThan(10);
}

/** Checks the panel's list of the items that have lost their place. */
export async function expectLost(page: Page, titles: string[]): Promise<void> {
  await page.getByRole("button", { name: /^Loopback/ }).click();
  const lost = page.getByRole("list", { name: "Lost their place" }).getByRole("listitem");
  await expect(lost).toHaveText(titles.map((title) => new RegExp(`^${title}`)));
  await page.keyboard.press("Escape");
}

/** Finds a pin by its title, and never the panel's row for it. */
export function pinOf(page: Page, title: string): Locator {
  return page.locator("loopback-widget .pins").getByRole("button", { name: title });
}
