import { Agent } from "../support/agent.ts";
import { button, expect, openLive, section, setStatus, test } from "./fixtures.ts";

test("claims and counts arrive live, and the charts are read by keyboard", async ({
  page,
  hub,
  agent,
}) => {
  await openLive(page, "/insights");
  await expect(page.getByText("Nothing to measure yet")).toBeVisible();

  const held = await hub.file({ title: "Search ignores accents" });
  const done = await hub.file();
  const holders = section(page, "Who holds what");
  await expect(holders).toContainText("Nobody holds an item now.");
  await agent.call("loopback_claim_feedback", { id: held.id, agent: "codex" });
  await expect(holders.getByRole("listitem")).toHaveText([/^codex P2 Search ignores accents shop/]);

  await setStatus(hub, done, "verified");
  const shop = section(page, "Project shop");
  await expect(shop.getByRole("definition")).toHaveText(["2", "1", /^\d+s$/, /^\d+s$/]);
  const flow = shop.getByRole("slider", { name: "Opened and verified" });
  await expect(flow).toHaveAttribute("aria-valuetext", /: 2 opened, 1 verified$/);
  await flow.press("ArrowLeft");
  await expect(flow).toHaveAttribute("aria-valuetext", /: 0 opened, 0 verified$/);
  await expect(shop.getByText("0 opened, 0 verified")).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(page.locator(":focus")).toHaveAttribute(
    "aria-valuetext",
    /the median of 1 verified$/,
  );

  await expect(flow).toHaveAttribute("aria-valuemax", "29");
  await button(page, "7 days").click();
  await expect(page).toHaveURL("/insights?days=7");
  await expect(flow).toHaveAttribute("aria-valuemax", "6");
  await holders.getByRole("link").click();
  await expect(page).toHaveURL(`/queue/${held.id}`);
});

test("a claim is marked when its lease runs out", { tag: "@slow" }, async ({ page, hub, db }) => {
  const agent = await Agent.connect(db, { LOOPBACK_LEASE_SECONDS: "3" });
  const { id } = await hub.file();
  const claim = section(page, "Who holds what").getByRole("listitem");
  try {
    await agent.call("loopback_claim_feedback", { id, agent: "codex" });
    await openLive(page, "/insights");
    await expect(claim).toHaveText(/shop\s+claimed/);
  } finally {
    // A living process renews its lease.
    await agent.close();
  }
  await expect(claim).toContainText("Lapsed");
});
