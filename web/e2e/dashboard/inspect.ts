import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page, test } from "@playwright/test";

const TARGET_SIZE = 44;
const PHONE_WIDTH = 640;

export async function expectNoSidewaysScroll(page: Page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `the width of ${page.url()}`).toBe(page.viewportSize()?.width);
}

/** Checks one screen, and leaves its picture among the test's results. */
export async function inspect(page: Page, name: string, landmark: Locator) {
  await expect(landmark).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect.soft(found, `axe on ${name}`).toEqual([]);
  await expectNoSidewaysScroll(page);
  if (page.viewportSize()!.width <= PHONE_WIDTH) {
    const small = await page.evaluate(targetsSmallerThan, TARGET_SIZE);
    expect.soft(small, `small touch targets on ${name}`).toEqual([]);
  }
  const fullPage = (await page.locator("dialog[open]").count()) === 0;
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage });
}

/** Runs in the page. As in WCAG, a link within a line of text is exempt. */
function targetsSmallerThan(least: number): string[] {
  const controls = (document.querySelector("dialog:modal") ?? document).querySelectorAll(
    "a[href], button, input, select, textarea, summary, [role=option], [role=slider]",
  );

  function isInSentence(control: Element): boolean {
    if (getComputedStyle(control).display !== "inline") return false;
    return control.parentElement!.textContent.trim() !== control.textContent.trim();
  }

  /** A label, or a stretched `::before` or `::after`, takes presses for its control. */
  function areasOf(control: Element): { width: number; height: number }[] {
    const labels = control instanceof HTMLInputElement ? [...(control.labels ?? [])] : [];
    const stretched = ["::before", "::after"]
      .map((pseudo) => getComputedStyle(control, pseudo))
      .filter(({ position }) => position === "absolute")
      .map(({ width, height }) => ({ width: parseFloat(width), height: parseFloat(height) }));
    return [...[control, ...labels].map((each) => each.getBoundingClientRect()), ...stretched];
  }

  return [...controls]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .filter((control) => !isInSentence(control))
    .filter((control) =>
      areasOf(control).every(({ width, height }) => Math.round(Math.min(width, height)) < least),
    )
    .map((control) => {
      const { width, height } = control.getBoundingClientRect();
      const name = control.getAttribute("aria-label") ?? control.textContent.slice(0, 60);
      return `${control.localName} "${name}" is ${Math.round(width)} by ${Math.round(height)}`;
    });
}
