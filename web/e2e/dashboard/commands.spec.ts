import { button, dialog, expect, openLive, rows, section, test } from "./fixtures.ts";

test("the palette runs commands and opens items", async ({ page, hub }) => {
  const invoice = await hub.file({ title: "Invoice <b>total</b> is wrong", project: "billing" });
  const cart = await hub.file({ title: "Cart stays full", body: "After paying with a voucher." });
  await openLive(page, "/queue");
  const palette = dialog(page, "Command palette");
  async function run(words: string) {
    await page.keyboard.press("ControlOrMeta+k");
    await page.keyboard.type(words);
    await page.keyboard.press("Enter");
    await expect(palette).toBeHidden();
  }

  await expect(rows(page)).toHaveCount(2);
  await run("proj bill");
  await expect(page).toHaveURL("/queue?project=billing");
  await run("drk thme");
  await expect(page.locator("html")).toHaveClass("dark");
  // Enter comes before the search has answered.
  await run("voucher");
  await expect(page).toHaveURL(`/queue/${cart.id}`);
  await run(invoice.id);
  await expect(page).toHaveURL(`/queue/${invoice.id}`);

  await expect(section(page, "Trail")).toBeVisible();
  await run("edit title");
  await expect(page.getByRole("textbox", { name: "Title" })).toBeFocused();

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("invoice");
  await expect(palette.getByRole("option")).toHaveText([`${invoice.title} billing`]);
  await hub.stop();
  await page.keyboard.type("s");
  await expect(palette).toContainText("Items could not be searched.");
});

test("sequences go to the views, and the sheet lists the page's keys", async ({ page, hub }) => {
  const { id } = await hub.file();
  await openLive(page, "/queue");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to the content" })).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();

  await page.keyboard.type("ga");
  await expect(page).toHaveURL("/queue?view=awaiting");
  await button(page, "New item").focus();
  await page.keyboard.type("gi");
  await expect(page.getByRole("link", { name: "Insights" })).toHaveAttribute(
    "aria-current",
    "page",
  );
  await expect(page.getByRole("main")).toBeFocused();

  await button(page, "7 days").focus();
  await page.keyboard.press("?");
  const sheet = dialog(page, "Keyboard shortcuts");
  await expect(sheet.getByRole("term")).toContainText(["Show the last 7 days", "Go to the queue"]);
  await page.keyboard.type("gq");
  await page.keyboard.press("Escape");
  await expect(button(page, "7 days")).toBeFocused();
  await expect(page).toHaveURL("/insights");

  await page.keyboard.type("gq");
  await expect(rows(page)).toHaveCount(1);
  await expect(page.getByRole("main")).toBeFocused();
  // A sequence that goes wrong runs nothing, and neither does typing in a field.
  await page.keyboard.type("jgc/gic?");
  await expect(page.getByRole("searchbox")).toHaveValue("gic?");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect((await hub.item(id)).status).toBe("open");
});
