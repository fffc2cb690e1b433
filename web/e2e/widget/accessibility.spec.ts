import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { test as demoTest } from "./support/demo.ts";
import { expect, ON_PAY, PAY_BUTTON, test } from "./support/fixtures.ts";

async function expectNoViolations(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(colorScheme, () => {
    // Contrast cannot be judged in the middle of a fade.
    test.use({ colorScheme, contextOptions: { reducedMotion: "reduce" } });

    test("axe finds nothing in any state of the widget", async ({
      open,
      page,
      widget,
      hub,
      app,
      agent,
    }) => {
      const { id } = await hub.file({ title: "Taken", ...ON_PAY });
      await hub.file({ title: "Waiting", ...ON_PAY }, { Origin: "https://staging.example" });
      app.answer("/fail", 500, "out of stock");
      await open(`<center>${PAY_BUTTON}</center><script>fetch("/fail")</script>`);

      await widget.pin("Waiting").click();
      await expectNoViolations(page);
      await page.keyboard.press("Escape");
      await widget.launcher.click();
      await widget.pin("Taken").click();
      await agent.call("loopback_claim_feedback", { id, agent: "codex" });
      await expect(widget.card("Taken")).toContainText("codex");
      await expectNoViolations(page);

      await page.getByRole("button", { name: "Pin feedback on an element" }).click();
      await page.locator("#pay").hover();
      await expectNoViolations(page);
      await page.locator("#pay").click();
      await widget.sendButton.click();
      await expect(page.getByRole("alert")).not.toBeEmpty();
      await expectNoViolations(page);
    });

    demoTest("axe finds nothing in the demo shop", async ({ page, demo }) => {
      await page.goto(demo.shopUrl);
      await page.getByRole("button", { name: "Place order" }).click();
      await page.getByRole("button", { name: "How long" }).click();
      await expect(page.getByRole("main")).toContainText(/not placed.*90 days/s);
      await expectNoViolations(page);
    });
  });
}
