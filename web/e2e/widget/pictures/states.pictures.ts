// Every state of the button, the panel, the pins and the card, for a person to look over.
import { runLoopback } from "../../support/process.ts";
import { expect, test } from "../support/demo.ts";
import { pinOf } from "../support/pins.ts";

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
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
        const card = widget.card(title);
        const press = (name: string) => page.getByRole("button", { name }).click();

        await page.goto(demo.shopUrl);
        await widget.launcher.click();
        await expect(page.getByText("Nothing is pinned")).toBeVisible();
        await photograph("empty-panel");
        await page.keyboard.press("Escape");
        const id = await widget.report(orderButton, title);
        await pinOf(page, title).click();
        await photograph("open");

        await press("Close");
        await agent.call("loopback_claim_feedback", { id, agent: "claude-code" });
        const question = "Does it also fail when the gift note is empty?";
        await agent.call("loopback_ask_reporter", { id, question, agent: "claude-code" });
        await expect(widget.toasts).toContainText("A question for you");
        await photograph("asked");
        await pinOf(page, title).click();
        await expect(card).toContainText(question);
        await card.getByRole("textbox").fill("No, only with a note.");
        await page.route("**/messages", (route) => route.abort(), { times: 1 });
        await press("Reply");
        await expect(card.getByRole("alert")).toBeVisible();
        await photograph("not-sent");
        await press("Reply");

        await agent.call("loopback_link_change", { id, pr_url: "https://example.com/pull/7" });
        await agent.call("loopback_update_status", { id, status: "fixed" });
        await expect(card).toContainText("Confirm fix");
        await photograph("fixed");
        await press("Confirm fix");
        await expect(card).toContainText("You confirmed");
        await photograph("confirmed");
        await press("Close");

        for (const [selector, status] of [
          ["h1", "open"],
          ["h1", "triaged"],
          ["#product-1 svg", "wontfix"],
          ["#product-2 svg", "in_progress"],
        ] as const) {
          const other = await widget.report(page.locator(selector), `An item that is ${status}`);
          if (status !== "open") await agent.call("loopback_update_status", { id: other, status });
        }
        await page.locator("#product-2").evaluate((product) => product.remove());
        await page.evaluate(() => scrollTo(0, 0));
        await widget.launcher.click();
        await photograph("panel");
        await press("An item that is in_progress");
        await photograph("lost");

        await page.goto(demo.shopUrl.replace("127.0.0.1", "staging.test"));
        const held = await widget.report(page.locator("#returns-policy"), "Link to the policy");
        await expect(widget.card("Link to the policy")).toBeVisible();
        await photograph("awaiting-acceptance");
        await runLoopback(["accept", held, "--db", demo.store]);
        await page.getByRole("textbox", { name: "Your note" }).fill("The footer would do.");
        await press("Add note");
        await expect(widget.card("Link to the policy")).toContainText("waits for a person");
        await photograph("held");

        await widget.launcher.click();
        await press("Move to the next corner");
        await press("Move to the next corner");
        await photograph("moved");
        await press("Hide the button");
        await photograph("hidden");
      });
    });
  }
}
