// Every state of picking, the form and the outbox, for a person to look over.
import { expect, test } from "../support/demo.ts";

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(() => {
      test.use({ ...options, colorScheme });

      test(`${screen} ${colorScheme}`, async ({ page, widget, demo }, testInfo) => {
        let count = 10;
        const photograph = (state: string) =>
          page.screenshot({ path: testInfo.outputPath(`${count++}-${state}.png`) });
        const press = (name: string | RegExp) =>
          page.locator("loopback-widget").getByRole("button", { name }).click();
        const orderButton = page.getByRole("button", { name: "Place order" });

        await page.goto(demo.shopUrl);
        await orderButton.click();
        await expect(page.getByText("your order was not placed")).toBeVisible();
        await orderButton.evaluate((button) => button.scrollIntoView({ block: "center" }));
        // The shop has no framework, so the button is given what Svelte would leave on it.
        await orderButton.evaluate((button) => {
          const loc = { file: "src/lib/components/checkout/OrderButton.svelte", line: 42 };
          Object.assign(button, { __svelte_meta: { loc } });
        });
        await widget.startPicking();
        await orderButton.hover();
        await photograph("element");
        await widget.press("Space", "ArrowUp", "Space", "ArrowUp");
        await photograph("several");
        await page.getByText("your order was not placed").hover();
        await widget.press("t", "ArrowRight");
        await photograph("text");
        await widget.press("a", "Shift+ArrowDown");
        await photograph("area");
        await widget.press("e");

        await orderButton.click();
        await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
        await photograph("form");
        await widget.form.getByRole("img", { name: "Screenshot" }).click();
        await photograph("screenshot");
        const system = await page.context().newCDPSession(page);
        const data = { items: [], files: [import.meta.filename], dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver"] as const) {
          await system.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data });
        }
        await photograph("dragging");
        await system.send("Input.dispatchDragEvent", { type: "drop", x: 20, y: 20, data });
        await widget.sendButton.click();
        await press("Remove browser");
        await press(/^\d+ steps?$/);
        await photograph("preview");
        await press(/^\d+ steps?$/);
        await widget.title.fill("Checkout fails with a gift note");
        await widget.unfold();
        await photograph("details");

        await page.getByRole("textbox", { name: "What happened" }).fill("Too long. ".repeat(1100));
        await page.route("**/ingest", (route) => route.abort());
        await widget.sendButton.click();
        await expect(page.getByText("waiting for the hub")).toBeVisible();
        await photograph("waiting");
        await page.unroute("**/ingest");
        await expect(page.getByText("The hub refused")).toBeVisible();
        await photograph("refused");
        await press("Edit");
        await expect(widget.title).toBeFocused();
        await photograph("mending");
      });
    });
  }
}
