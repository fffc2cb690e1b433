// The evidence of replays, on items that were pinned through the real widget.
import type { Locator, Page } from "@playwright/test";
import { App } from "../widget/support/app.ts";
import { Till } from "../widget/support/till.ts";
import { test as base, button, expect, openLive, rows, section } from "./fixtures.ts";
import { inspect } from "./inspect.ts";

const BODY = "<b>still</b> no column";
const CHECKS = ["--expect", "text_present=30 days", "--expect", "text_present=Return"];

const test = base.extend<{ till: Till }>({
  till: async ({ hub }, use) => {
    const app = await App.start();
    await use(new Till(app, hub.url));
    await app.stop();
  },
});

function replays(page: Page): Locator {
  return section(page, "Proof").locator("details");
}

function findings(replay: Locator, name: string): Locator {
  return replay.getByRole("list", { name }).getByRole("listitem");
}

test("replays arrive on the item, the latest first, and the row says how it was verified", async ({
  page,
  hub,
  agent,
  till,
}) => {
  const id = await till.reportPayment(page);
  await openLive(page, `/queue/${id}`);
  await expect(section(page, "Proof")).toContainText(`loopback verify ${id}`);

  till.breakPayment(BODY);
  const { reasons, origin } = await hub.verify(id);
  const latest = replays(page).first();
  await expect(latest.locator("summary")).toContainText("Still failing");
  await expect(findings(latest, "Reasons")).toHaveText(reasons);
  await expect(findings(latest, "Requests")).toHaveText([/POST .*\/pay.*then 500.*now 500/]);
  await expect(latest.locator("pre")).toHaveText(BODY);
  await expect(findings(latest, "Errors")).toHaveText([/The payment failed.*Still there/s]);
  await expect(findings(latest, "Steps repeated").last()).toHaveText(/Pay.*Done/);
  await expect(latest).toContainText(`Replayed on ${origin}`);

  await agent.call("loopback_resolve_feedback", { id, resolution: "verified" });
  await expect(page.getByText("agent’s word, though its last replay failed")).toBeVisible();
  await openLive(page, "/queue?view=all");
  await expect(rows(page)).toContainText("Verified on the agent’s word");
  const icon = rows(page)
    .getByText(/^Verified/)
    .locator("svg");
  const claimed = await icon.innerHTML();
  till.fixPayment();
  await hub.verify(id);
  await expect(rows(page)).toContainText("Verified by replay");
  expect(await icon.innerHTML()).not.toBe(claimed);

  await rows(page).getByRole("link").first().click();
  await expect(page.getByRole("article").getByText("Verified by replay").first()).toBeVisible();
  await expect(replays(page).locator("summary")).toHaveText([/^Fixed/, /^Still failing/]);
  await expect(replays(page).last().getByText(BODY, { exact: true })).toBeHidden();
  await expect(findings(latest, "Requests")).toHaveText([/then 500.*now 200/]);
  await expect(latest.getByRole("img")).toHaveCount(2);
  for (const picture of await latest.getByRole("img").all()) {
    await picture.scrollIntoViewIfNeeded();
    await expect(picture).not.toHaveJSProperty("naturalWidth", 0);
  }
  await expect(section(page, "Attachments").getByRole("link")).toHaveText([/^screenshot/]);
  await expect(button(page, "Confirm fix")).toBeHidden();
});

test(
  "a fix that awaits a person is reopened, replayed again and confirmed",
  { tag: "@slow" },
  async ({ page, hub, till }) => {
    const id = await till.reportWording(page);
    till.fixWording();
    await hub.verify(id, ...CHECKS);
    await openLive(page, `/queue/${id}`);
    await expect(findings(replays(page), "Checks")).toHaveText([
      /"30 days".*Holds, and counts/,
      /"Return".*Holds, but does not count/,
    ]);

    await page.getByRole("textbox", { name: "Reason" }).fill("The footer says 90");
    await button(page, "Reopen").click();
    await expect(replays(page).locator("summary")).toContainText("Before it was reopened");
    await expect(section(page, "Trail")).toContainText("The footer says 90");
    await expect(button(page, "Confirm fix")).toBeHidden();

    await hub.verify(id, ...CHECKS);
    await button(page, "Review the fix").click();
    await expect(replays(page)).toBeInViewport();
    await button(page, "Confirm fix").click();
    await expect(page.getByText("Confirmed by a person", { exact: true })).toBeVisible();
    await expect(replays(page).locator("summary")).not.toContainText("Before it was reopened");
    // Only a confirmed check lets a replay with none of its own come out fixed.
    expect(await hub.verify(id)).toMatchObject({ outcome: "fixed", basis: "report" });
  },
);

test(
  "every kind of proof fits and passes axe",
  { tag: "@slow" },
  async ({ page, hub, agent, till }) => {
    test.slow();
    const [payment, wording] = [await till.reportPayment(page), await till.reportWording(page)];
    const claim = await till.reportPayment(page);
    await agent.call("loopback_resolve_feedback", { id: claim, resolution: "verified" });
    till.breakPayment(`{"error":"${"W".repeat(200)}"}`);
    const { origin } = await hub.verify(payment);
    till.fixPayment();
    const elsewhere = origin.replace("127.0.0.1", "localhost");
    await agent.call("loopback_verify_feedback", { id: payment, base_url: elsewhere });
    await hub.verify(payment);
    await hub.verify(wording);
    till.fixWording();
    await hub.verify(wording, ...CHECKS);

    for (const [width, height] of [
      [1440, 900],
      [375, 812],
    ] as const) {
      for (const colorScheme of ["light", "dark"] as const) {
        await page.setViewportSize({ width, height });
        await page.emulateMedia({ colorScheme });
        const screen = `${width}-${colorScheme}`;
        await openLive(page, "/queue?view=all");
        await inspect(page, `${screen}-queue`, rows(page).first());
        await openLive(page, `/queue/${claim}`);
        await inspect(page, `${screen}-claim`, button(page, "Confirm fix"));
        await openLive(page, `/queue/${wording}`);
        await inspect(page, `${screen}-judgement`, page.getByText("Inconclusive", { exact: true }));
        await openLive(page, `/queue/${payment}`);
        await replays(page).last().locator("summary").click();
        await inspect(page, `${screen}-replays`, page.getByText("Evidence only", { exact: true }));
      }
    }
  },
);
