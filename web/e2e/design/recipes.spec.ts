// A page with no script and no build, on another origin, styled by the hub's /design.css alone.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { inspect } from "../dashboard/inspect.ts";
import { test as base, expect } from "../widget/support/fixtures.ts";

const MARKUP = readFileSync(path.join(import.meta.dirname, "recipes.html"), "utf8");
const PHONE = { viewport: { width: 375, height: 812 }, hasTouch: true, isMobile: true };
const CONTROLS = "main :is(.lb-btn, .lb-input, .lb-textarea, .lb-select, .lb-check):visible";

const test = base.extend({
  page: async ({ page, app, hub }, use) => {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    app.answer("/", 200, MARKUP.replace("{{HUB}}", hub.url), headers);
    await page.goto(app.url.replace("127.0.0.1", "plain.test"));
    await use(page);
  },
});

async function themeOf(page: Page): Promise<"light" | "dark"> {
  const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const [, lightness] = /^oklch\(([\d.]+)/.exec(colour)!;
  return Number(lightness) > 0.5 ? "light" : "dark";
}

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${device}, ${colorScheme}`, { tag: "@slow" }, () => {
      test.use({ ...options, colorScheme });

      test("every recipe fits and passes axe", async ({ page }) => {
        expect(await themeOf(page)).toBe(colorScheme);
        await inspect(page, "recipes", page.getByRole("table"));
        await page.locator("dialog").evaluate((dialog: HTMLDialogElement) => dialog.showModal());
        await inspect(page, "dialog", page.getByRole("dialog"));
      });
    });
  }
}

test("the theme follows the system, unless a class names one", async ({ page }) => {
  for (const [colorScheme, className, theme] of [
    ["light", "", "light"],
    ["dark", "", "dark"],
    ["dark", "light", "light"],
    ["light", "dark", "dark"],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate((name) => (document.documentElement.className = name), className);
    expect(await themeOf(page), `${colorScheme} with "${className}"`).toBe(theme);
  }
});

test("every control shows its focus, in forced colours too", async ({ page }, testInfo) => {
  const controls = await page
    .locator("main :is(button, a, input, select, textarea):visible:not(:disabled)")
    .all();
  expect(controls).not.toHaveLength(0);
  for (const forcedColors of ["none", "active"] as const) {
    await page.emulateMedia({ forcedColors });
    await page.getByRole("heading", { level: 1 }).click();
    for (const control of controls) {
      await page.keyboard.press("Tab");
      await expect(control).toHaveCSS("outline-style", "solid");
    }
  }
  await expect(page.getByRole("combobox")).toHaveCSS("appearance", "auto");
  await page.screenshot({ path: testInfo.outputPath("forced-colours.png"), fullPage: true });
});

test.describe(() => {
  test.use(PHONE);

  test("every control is 44 pixels on a phone, and no field makes it zoom", async ({ page }) => {
    const sides = await page
      .locator(CONTROLS)
      .evaluateAll((controls) =>
        controls
          .map((control) => control.getBoundingClientRect())
          .flatMap((box) => [box.width, box.height]),
      );
    expect(Math.min(...sides)).toBe(44);
    await expect(page.getByLabel("Title")).toHaveCSS("font-size", "16px");
  });
});
