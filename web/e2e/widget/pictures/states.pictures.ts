// Every state of the widget and the shop, for a person to look over.
import { expect, test } from "../support/demo.ts";

const SCREENS = {
  desktop: { viewport: { width: 1440, height: 900 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(() => {
      test.use({ ...options, colorScheme });

      test(`${screen} ${colorScheme}`, async ({ page, widget, demo, agent }, testInfo) => {
        let count = 10;
        const photograph = (state: string) =>
          page.screenshot({ path: testInfo.outputPath(`${count++}-${state}.png`) });
        const orderButton = page.getByRole("button", { name: "Place order" });
        const title = "Checkout fails with a gift note";

        await page.goto(demo.shopUrl);
        await expect(orderButton).toBeEnabled();
        await photograph("shop");
        await orderButton.click();
        await page.getByRole("button", { name: "How long" }).click();
        await expect(page.getByRole("main")).toContainText(/not placed.*90 days/s);
        await widget.launcher.click();
        await photograph("empty-panel");
        await page.getByRole("button", { name: "Pin feedback on an element" }).click();
        await orderButton.hover();
        await photograph("picking");
        await orderButton.click();
        await widget.title.fill(title);
        await photograph("form");

        await page.route("**/ingest", (route) => route.abort(), { times: 1 });
        await widget.sendButton.click();
        await expect(page.getByRole("alert")).not.toBeEmpty();
        await photograph("not-sent");
        const id = await widget.send();
        await widget.pin(title).click();
        await photograph("open");

        await agent.call("loopback_claim_feedback", { id, agent: "claude-code" });
        await widget.expectColour(title, "blue");
        await photograph("in-progress");
        await demo.fixSchema();
        await orderButton.click();
        await agent.call("loopback_link_change", { id, pr_url: "https://example.com/pull/7" });
        await agent.call("loopback_resolve_feedback", { id, resolution: "verified" });
        await widget.expectColour(title, "green");
        await widget.pin(title).click();
        await photograph("verified");

        for (const [index, status] of ["open", "triaged", "fixed", "wontfix"].entries()) {
          const other = await widget.report(
            page.locator(`#product-${index + 1} svg`),
            `An item that is ${status}`,
          );
          if (status !== "open") await agent.call("loopback_update_status", { id: other, status });
        }
        await widget.expectColour("wontfix", "grey");
        await widget.launcher.click();
        await photograph("panel");

        await page.goto(demo.shopUrl.replace("127.0.0.1", "staging.test"));
        await widget.report(page.locator("#returns-policy"), "Link to the full policy");
        await expect(widget.card("Link to the full policy")).toBeVisible();
        await photograph("awaiting-acceptance");
      });
    });
  }
}
