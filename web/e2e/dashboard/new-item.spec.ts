import type { ItemPage } from "@loopback/api";
import type { Page } from "@playwright/test";
import { button, dialog, expect, openLive, rows, test, toasts } from "./fixtures.ts";

const field = (page: Page, name: string) => dialog(page, "New item").getByLabel(name);

test("a draft outlives closing, a reload and a refusal, and is then filed", async ({
  page,
  hub,
}) => {
  await hub.file({ project: "billing" });
  await hub.file();
  await openLive(page, "/queue?project=billing");
  await page.keyboard.type("cNo");
  await expect(field(page, "Project")).toHaveValue("billing");
  await expect(page.locator("datalist option")).toHaveCount(2);
  await field(page, "Description").fill("It shows **dollars**.");
  await field(page, "Route").fill("/receipts");
  await field(page, "Type").selectOption("backend");
  await field(page, "Severity").selectOption("p1");
  await page.keyboard.press("Escape");

  await openLive(page, "/queue");
  await button(page, "New item").click();
  await button(page, "File item").click();
  await expect(page.getByRole("alert")).toHaveText("The item was not filed. Check the title.");
  await expect(field(page, "Title")).toBeFocused();
  await expect(field(page, "Title")).toHaveAccessibleDescription(/^Title: .*3/);
  await page.keyboard.press("End");
  await page.keyboard.type(" euros on receipts");
  await expect(field(page, "Title")).toHaveAttribute("aria-invalid", "false");
  await page.keyboard.press("ControlOrMeta+Enter");

  await expect(toasts(page).getByRole("status")).toHaveText("Filed in billing.");
  await expect(rows(page)).toHaveCount(3);
  await toasts(page).getByRole("button", { name: "Open" }).click();
  await expect(page).toHaveURL(/\/queue\/fb_/);
  expect(await hub.item(page.url().split("/").at(-1)!)).toMatchObject({
    project: "billing",
    title: "No euros on receipts",
    body: "It shows **dollars**.",
    route: "/receipts",
    type: "backend",
    severity: "p1",
    trusted: true,
  });
  await page.keyboard.press("c");
  await expect(field(page, "Title")).toHaveValue("");
});

test("an answer that is lost after the form has closed does not file it twice", async ({
  page,
  hub,
}) => {
  await page.route(
    "**/ingest",
    async (route) => {
      await route.fetch();
      await page.keyboard.press("Escape");
      await route.abort();
    },
    { times: 1 },
  );
  await openLive(page, "/queue?project=shop");
  await page.keyboard.type("cFiled once\n");
  await expect(toasts(page).getByRole("alert")).toContainText("The hub did not answer.");
  await button(page, "Show the draft").click();
  await expect(field(page, "Title")).toHaveValue("Filed once");
  await page.keyboard.press("Enter");
  await expect(toasts(page)).toContainText("Filed in shop.");
  expect((await hub.json<ItemPage>("/feedback")).total).toBe(1);
});
