// Makes the sample's screenshots, by pinning parts of the demo shop with the widget.
import { readFile, writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "../../widget/support/demo.ts";
import { type Scene, screenshotFile } from "../screenshots.ts";

const SCENES: Record<
  Scene,
  { pin: string; width: number; prepare?: (page: Page) => Promise<void> }
> = {
  checkout: {
    pin: "#place-order",
    width: 1100,
    async prepare(page) {
      await page.getByRole("button", { name: "Place order" }).click();
      await expect(page.getByText("not placed")).toBeVisible();
    },
  },
  assistant: {
    pin: "#conversation > :last-child",
    width: 560,
    async prepare(page) {
      await page.locator("#suggestion").click();
      await expect(page.getByRole("log")).toContainText("days");
    },
  },
  masthead: { pin: "#returns-policy", width: 390 },
  heading: { pin: "h1", width: 760 },
  bag: { pin: "#product-6 svg", width: 560 },
  total: { pin: "#total", width: 560 },
};

for (const [scene, { pin, width, prepare }] of Object.entries(SCENES)) {
  test(scene, async ({ page, widget, demo, agent }) => {
    await page.setViewportSize({ width, height: Math.max(Math.round(width * 0.625), 420) });
    await page.goto(demo.shopUrl);
    await page.locator(".guide").evaluate((guide) => guide.remove());
    await prepare?.(page);
    await page.locator(pin).evaluate((element) => element.scrollIntoView({ block: "center" }));
    await widget.pick(page.locator(pin));
    await widget.title.fill(scene);
    await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
    const filed = page.waitForResponse((response) => response.status() === 201);
    await widget.sendButton.click();
    const { id } = (await (await filed).json()) as { id: string };

    const { attachments } = await agent.call("loopback_get_feedback", { id });
    const picture = await readFile(attachments![0]!.path);
    await writeFile(screenshotFile(scene as Scene), await asWebp(page, picture));
  });
}

/** The files are committed, and WebP is a fraction of the widget's PNG. */
async function asWebp(page: Page, picture: Buffer): Promise<Buffer> {
  const url = await page.evaluate(async (bytes) => {
    const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = bitmap;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")!.drawImage(bitmap, 0, 0);
    return canvas.toDataURL("image/webp", 0.8);
  }, Array.from(picture));
  return Buffer.from(url.split(",")[1]!, "base64");
}
