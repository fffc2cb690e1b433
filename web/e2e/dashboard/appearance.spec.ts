import type { Page } from "@playwright/test";
import {
  attach,
  button,
  dialog,
  expect,
  openLive,
  PHONE,
  rows,
  section,
  test,
  toasts,
} from "./fixtures.ts";
import { expectNoSidewaysScroll, inspect } from "./inspect.ts";
import { fillQueue } from "./sample.ts";

const DEVICES = { desktop: { viewport: { width: 1440, height: 900 } }, phone: PHONE };

/** Opens a dialog by its key, inspects it and closes it. */
async function inspectDialog(page: Page, name: string, key: string) {
  await page.keyboard.press(key);
  await inspect(page, name, page.locator("dialog[open]"));
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog[open]")).toHaveCount(0);
}

for (const [device, options] of Object.entries(DEVICES)) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${device}, ${colorScheme}: all fits and passes axe`, { tag: "@slow" }, () => {
      test.use({ ...options, colorScheme });
      test.slow();

      test("in the queue", async ({ page, hub, agent }) => {
        await openLive(page, "/queue");
        await expect(page.locator("html")).toHaveClass(colorScheme);
        await inspect(page, "empty", page.getByText("No reports yet"));

        await fillQueue(hub, agent);
        await openLive(page, "/queue");
        await inspect(page, "queue", rows(page).first());
        await inspectDialog(page, "filter", "f");
        await page.keyboard.press("j");
        await page.keyboard.press("x");
        await inspect(page, "selection", page.getByRole("group", { name: "Selection" }));
        await inspectDialog(page, "severity", "p");
        await openLive(page, "/queue?view=awaiting");
        await inspect(page, "awaiting", rows(page).first());
        await openLive(page, "/queue?status=open&q=zebra");
        await inspect(page, "no-match", page.getByText("Nothing matches"));
      });

      test("on an item", async ({ page, hub, agent }) => {
        const { rich, awaiting } = await fillQueue(hub, agent);
        await attach(hub, rich, { name: "server.log", mime: "text/plain", body: "500 /checkout" });
        await openLive(page, "/queue/fb_nothing_00");
        await inspect(page, "unknown", page.getByText("No such item"));
        await openLive(page, `/queue/${rich.id}`);
        await inspect(page, "item", section(page, "Trail"));
        await inspectDialog(page, "status", "s");
        await inspectDialog(page, "item-shortcuts", "?");
        await page.keyboard.press("e");
        await inspect(page, "editing", page.getByRole("textbox", { name: "Title" }));
        await openLive(page, `/queue/${awaiting.id}`);
        await inspect(page, "untrusted", button(page, "Accept"));
      });

      test("in the insights", async ({ page, hub, agent }) => {
        await openLive(page, "/insights");
        await inspect(page, "insights-empty", page.getByText("Nothing to measure yet"));
        await fillQueue(hub, agent);
        await inspect(page, "insights", section(page, "Project docs"));
        await page.route("**/dashboard.insights.js", (route) => route.abort());
        await page.reload();
        await inspect(page, "broken", button(page, "Try again"));
      });

      test("in the frame", async ({ page, hub, agent }) => {
        await fillQueue(hub, agent);
        await openLive(page, "/queue");
        await inspectDialog(page, "shortcuts", "?");
        await button(page, "Find anything").click();
        await inspect(page, "palette", dialog(page, "Command palette"));
        await page.keyboard.type("sea");
        await inspect(page, "palette-found", page.getByRole("option", { name: /accented/ }));
        await page.keyboard.type("qqq");
        await inspect(page, "palette-nothing", page.getByText("No command or item matches."));
        await page.keyboard.press("Escape");
        if (device === "phone") {
          await page.getByRole("button", { name: /^Menu/ }).click();
          await inspect(page, "menu", dialog(page, "Menu"));
          await page.keyboard.press("Escape");
        }

        await button(page, "New item").click();
        await inspect(page, "new-item", dialog(page, "New item"));
        await button(page, "File item").click();
        await inspect(page, "new-item-refused", page.getByText("The item was not filed."));
        await page.getByLabel("Title", { exact: true }).fill("Receipts show the wrong currency");
        await dialog(page, "New item").getByLabel("Project").fill("billing");
        await button(page, "File item").click();
        await toasts(page).getByRole("button", { name: "Open" }).focus();
        await hub.stop();
        await inspect(page, "offline", page.getByText("Connection lost"));
      });
    });
  }

  test.describe(device, { tag: "@slow" }, () => {
    test.use(options);

    test("the longest unbroken text does not widen the page", async ({ page, hub, agent }) => {
      const word = "W".repeat(100);
      const { id } = await hub.file({
        project: word,
        title: word + word,
        body: word.repeat(20),
        route: word,
        url: `https://a.example/${word}`,
        network: [{ url: word }],
        extra: { [word]: word, journey: [{ route: word, at: word }] },
      });
      await agent.call("loopback_claim_feedback", { id, agent: word });
      await agent.call("loopback_link_change", { id, branch: word });

      await page.goto(`/queue?project=${word}`);
      await expect(rows(page)).toHaveCount(1);
      await expectNoSidewaysScroll(page);
      await page.goto(`/queue/${id}`);
      await expect(section(page, "Trail")).toBeVisible();
      await expectNoSidewaysScroll(page);
      await page.goto("/insights");
      await expect(section(page, `Project ${word}`)).toBeVisible();
      await expectNoSidewaysScroll(page);
    });
  });
}

test("the theme follows the system until it is switched", async ({ page }) => {
  await page.goto("/queue");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveClass("dark");
  await button(page, "Switch to the light theme").click();
  await page.reload();
  await expect(page.locator("html")).toHaveClass("light");
});
