// The README's picture of the queue.
import { execFileSync } from "node:child_process";
import path from "node:path";
import type { Item, Report } from "@loopback/api";
import { expect, openLive, STAGING, setStatus, test } from "../fixtures.ts";
import { CHECKOUT_FAILURE } from "../sample.ts";
import { screenshotOf } from "../screenshots.ts";

const PICTURE = path.join(import.meta.dirname, "../../../../docs/images/dashboard.png");

interface Entry extends Partial<Report> {
  minutesOld: number;
  status?: Item["status"];
  holder?: string;
  change?: { branch: string } | { pr_url: string };
}

const pull = (number: number) => ({ pr_url: `https://github.com/ember/shop/pull/${number}` });

const QUEUE: Entry[] = [
  {
    ...CHECKOUT_FAILURE,
    minutesOld: 14,
    holder: "claude-code",
    change: { branch: "fix/gift-note" },
  },
  {
    title: "Assistant says returns take 90 days",
    type: "usage",
    severity: "p1",
    route: "/help",
    screenshot: screenshotOf("assistant"),
    minutesOld: 3,
  },
  {
    title: "The total leaves out the subscriber discount",
    type: "backend",
    severity: "p1",
    route: "/checkout",
    screenshot: screenshotOf("total"),
    minutesOld: 52,
    status: "fixed",
    holder: "codex",
    change: pull(214),
  },
  {
    title: "Export to CSV drops the last row",
    project: "billing",
    type: "backend",
    severity: "p1",
    route: "/reports",
    minutesOld: 310,
    status: "verified",
    holder: "claude-code",
    change: pull(209),
  },
  {
    title: "The decaf bag is darker than its picture",
    route: "/coffee",
    screenshot: screenshotOf("bag"),
    minutesOld: 26,
    status: "triaged",
  },
  {
    title: "Returns notice wraps under the logo on phones",
    route: "/",
    screenshot: screenshotOf("masthead"),
    minutesOld: 95,
    holder: "gemini-cli",
    change: { branch: "fix/masthead" },
  },
  {
    title: "We now deliver by Wednesday",
    route: "/",
    screenshot: screenshotOf("heading"),
    minutesOld: 1500,
    status: "verified",
    holder: "codex",
    change: pull(203),
  },
  {
    title: "Invoices list the oldest first",
    project: "billing",
    type: "ux",
    route: "/invoices",
    minutesOld: 1700,
  },
  {
    title: "It is unclear whether a subscription can be paused",
    type: "ux",
    severity: "p3",
    route: "/account",
    minutesOld: 3000,
    status: "triaged",
  },
  {
    title: "Footer links use the old brand colour",
    project: "docs",
    severity: "p3",
    route: "/",
    minutesOld: 6000,
    status: "wontfix",
  },
];

test.use({ viewport: { width: 1280, height: 745 } });

test("the README's picture", async ({ page, hub, agent }) => {
  for (const { minutesOld, status, holder, change, ...report } of QUEUE) {
    const item = await hub.file(report);
    const { id } = item;
    // No route files a report in the past.
    const filedAt = new Date(Date.now() - minutesOld * 60_000).toISOString();
    const backdate = `UPDATE feedback SET created_at = '${filedAt}' WHERE id = '${id}'`;
    execFileSync("sqlite3", ["-cmd", ".timeout 5000", hub.db, backdate]);

    if (holder) await agent.call("loopback_claim_feedback", { id, agent: holder });
    if (change) await agent.call("loopback_link_change", { id, ...change });
    if (status) await setStatus(hub, item, status);
  }
  await hub.file({ title: "Discount codes reject lower case" }, { Origin: STAGING });

  await openLive(page, "/queue");
  await page.getByText("All", { exact: true }).click();
  await expect(page.getByText(QUEUE.at(-1)!.title!)).toBeVisible();
  await expect(
    page.locator("loopback-widget").getByRole("button", { name: /^Loopback/ }),
  ).toBeVisible();
  await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  await page.screenshot({ path: PICTURE, animations: "disabled" });
});
