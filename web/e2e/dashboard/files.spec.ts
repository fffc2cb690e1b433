import type { Page } from "@playwright/test";
import { button, expect, openLive, section, test } from "./fixtures.ts";

/** No test can drag from the desktop, so this makes the event that the browser would. */
function bring(page: Page, how: "drop" | "paste", name: string, size = 5) {
  return page.evaluate(
    ([how, name, size]) => {
      const data = new DataTransfer();
      data.items.add(new File(["x".repeat(size)], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, init));
    },
    [how, name, size] as const,
  );
}

test("files come by button, drop and paste, and can be removed", async ({ page, hub }) => {
  const { id } = await hub.file();
  await openLive(page, `/queue/${id}`);
  const files = section(page, "Attachments").getByRole("link");

  const chooser = page.waitForEvent("filechooser");
  await button(page, "Add files").click();
  await (
    await chooser
  ).setFiles({ name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from("<svg/>") });
  await page.getByRole("combobox", { name: "Use" }).selectOption("Asset");
  const target = page.getByRole("textbox", { name: "Target path" });
  await target.fill("../logo.svg");
  await target.press("Enter");
  await expect(section(page, "Attachments").getByRole("alert")).toContainText(
    /Not attached.*Target/s,
  );
  await expect(target).toHaveValue("../logo.svg");
  await target.fill("public/logo.svg");
  await target.press("Enter");
  await expect(files).toContainText("asset for public/logo.svg");

  for (const how of ["drop", "paste"] as const) {
    await bring(page, how, `${how}.log`);
    await expect(button(page, "Attach")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(files.last()).toContainText(`${how}.log`);
  }

  await button(page, "Remove drop.log").click();
  await button(page, "Remove").click();
  await expect(files).toHaveCount(2);
  expect((await hub.item(id)).attachments).toMatchObject([
    { name: "logo.svg", mime: "image/svg+xml", intent: "asset", target_path: "public/logo.svg" },
    { name: "paste.log", intent: "reference", size: 5 },
  ]);
});

test(
  "a file at the hub's limit is taken, and one byte more is refused",
  { tag: "@slow" },
  async ({ page, hub }) => {
    const limit = 10 * 1024 * 1024;
    await openLive(page, `/queue/${(await hub.file()).id}`);
    await expect(button(page, "Add files")).toBeVisible();
    await bring(page, "drop", "over.bin", limit + 1);
    await bring(page, "drop", "full.bin", limit);
    await expect(page.getByRole("form", { name: "Attach over.bin" })).toContainText(
      "10 MB at most",
    );
    await button(page, "Attach").click();
    await expect(section(page, "Attachments").getByRole("link")).toContainText("full.bin");
  },
);
