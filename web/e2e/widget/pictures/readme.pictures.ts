import path from "node:path";
import { expect, test } from "../support/demo.ts";

const PICTURE = path.join(import.meta.dirname, "../../../../docs/images/demo.png");

test.use({ viewport: { width: 1280, height: 830 } });

test("the README's picture", async ({ page, widget, demo, agent }) => {
  await page.goto(demo.shopUrl);
  for (const [selector, title, status] of [
    ["#product-2 svg", "Show the roast date on the bag", "verified"],
    ["#product-6 svg", "The bag is darker than this", "in_progress"],
  ] as const) {
    const id = await widget.report(page.locator(selector), title);
    await agent.call("loopback_update_status", { id, status });
    await widget.expectColour(title, status === "verified" ? "green" : "blue");
    if (status === "verified") continue;
    await agent.call("loopback_ask_reporter", {
      id,
      question: "Darker on the front, or all over?",
    });
    await expect(widget.toasts).toContainText("A question for you");
  }
  await expect(widget.toasts).toBeEmpty();

  const orderButton = page.getByRole("button", { name: "Place order" });
  await orderButton.click();
  await expect(page.getByText("not placed")).toBeVisible();
  await widget.pick(orderButton);
  await widget.title.fill("Checkout fails with a gift note");
  await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
  await page.screenshot({ path: PICTURE });
});
