// A queue as it looks after a morning's work, with something in every part of the dashboard.
import type { Item, Report } from "@loopback/api";
import type { Agent } from "../support/agent.ts";
import type { Hub } from "../support/hub.ts";
import { STAGING, setStatus } from "./fixtures.ts";
import { screenshotOf } from "./screenshots.ts";

const SHOP = "http://localhost:5173";

const CHECKOUT_STEPS = [
  { type: "navigate", at: "2026-03-02T09:15:40.000Z", url: `${SHOP}/checkout`, how: "load" },
  {
    type: "fill",
    at: "2026-03-02T09:15:52.000Z",
    target: { path: [{ css: "[name=gift_note]" }], tag: "input", name: "Gift note" },
    value: "Happy birthday, Sam!",
  },
  {
    type: "click",
    at: "2026-03-02T09:15:58.000Z",
    target: { path: [{ css: "#place-order" }], tag: "button", name: "Place order" },
    requests: [{ method: "POST", url: `${SHOP}/api/checkout`, status: 500, failed: "http" }],
    errors: ["Error: checkout failed with 500"],
  },
];

export const CHECKOUT_FAILURE: Partial<Report> = {
  title: "Place order does nothing when a gift note is filled in",
  body: "The spinner shows for a moment and the cart stays full. Without a gift note the order goes through.\nIt began after https://github.com/ember/shop/pull/198.",
  type: "backend",
  severity: "p0",
  source: "widget",
  route: "/checkout",
  url: "http://localhost:5173/checkout?step=pay",
  screenshot: screenshotOf("checkout"),
  dom_selector: "form#checkout > button[type=submit]",
  repro_steps: ["Add Yirgacheffe to the cart", "Type a gift note", "Press Place order"],
  console: [
    "[log] cart restored with 2 items",
    "[error] Error: checkout failed with 500\n    at placeOrder (checkout.js:48:11)",
  ],
  network: [
    { method: "GET", url: "/api/products", status: 200, ms: 18 },
    { method: "POST", url: "/api/checkout", status: 500, ms: 42 },
  ],
  extra: {
    source: [
      { component: "OrderButton", file: "src/checkout/OrderButton.tsx", line: 42 },
      { component: "Checkout", file: "src/checkout/Checkout.tsx", line: 118 },
    ],
    steps: CHECKOUT_STEPS,
    failed_responses: [
      {
        method: "POST",
        url: "/api/checkout",
        status: 500,
        body: '{"error":"table orders has no column named gift_note","file":"api/checkout.sql"}',
      },
    ],
    context: { run_id: "run_8f31c2", flags: { gift_notes: true } },
    journey: [
      { route: "/", at: "2026-03-02T09:14:03.000Z" },
      { route: "/coffee/yirgacheffe", at: "2026-03-02T09:14:21.000Z" },
      { route: "/checkout", at: "2026-03-02T09:15:40.000Z" },
    ],
    element_html: '<button type="submit" class="primary">Place order</button>',
    viewport: "1440x900",
    user_agent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Chrome/141.0 Safari/537.36",
    release: "shop@2.14.0",
  },
};

export const CHECKOUT_FIX = {
  repo: "ember/shop",
  branch: "fix/gift-note-column",
  commit: "9c41e07b2d6f",
  pr_url: "https://github.com/ember/shop/pull/214",
  diff_summary: "Add the gift_note column to orders.",
};

const OTHERS: [Item["status"], Partial<Report>][] = [
  [
    "open",
    {
      title: "Assistant says returns take 90 days",
      type: "usage",
      severity: "p1",
      route: "/help",
      screenshot: screenshotOf("assistant"),
    },
  ],
  [
    "triaged",
    {
      title: "Cart badge overlaps the menu on small phones",
      route: "/",
      screenshot: screenshotOf("masthead"),
    },
  ],
  [
    "open",
    {
      title: "請求書の合計が税込みになっていない",
      project: "billing",
      type: "backend",
      route: "/invoices/2041",
    },
  ],
  [
    "verified",
    {
      title: "Export to CSV drops the last row",
      project: "billing",
      type: "backend",
      severity: "p1",
      route: "/reports",
    },
  ],
  [
    "open",
    {
      title:
        "It is unclear whether a subscription can be paused, or only cancelled and begun again from the start",
      type: "ux",
      severity: "p3",
      route: "/account/subscription",
    },
  ],
  ["wontfix", { title: "Footer links use the old brand colour", project: "docs", severity: "p3" }],
];

export async function fillQueue(hub: Hub, agent: Agent): Promise<{ rich: Item; awaiting: Item }> {
  const rich = await hub.file(CHECKOUT_FAILURE);
  const { id } = rich;
  await agent.call("loopback_claim_feedback", { id, agent: "claude-code" });
  await agent.call("loopback_link_change", { id, ...CHECKOUT_FIX });
  const note = "The column was missing from schema.sql. An order with a note now succeeds.";
  await agent.call("loopback_update_status", { id, status: "fixed", author: "claude-code", note });

  const claimed = await hub.file({
    title: "Search ignores accented letters",
    severity: "p1",
    route: "/search",
    screenshot: screenshotOf("bag"),
  });
  await agent.call("loopback_claim_feedback", { id: claimed.id, agent: "codex" });
  await agent.call("loopback_link_change", { id: claimed.id, branch: "fix/fold-accents" });

  for (const [status, report] of OTHERS) await setStatus(hub, await hub.file(report), status);

  const awaiting = await hub.file(
    {
      title: "Discount code field rejects lower case",
      body: "SPRING works, but spring does not.",
      route: "/cart",
      screenshot: screenshotOf("total"),
      url: `${STAGING}/cart`,
    },
    { Origin: STAGING },
  );
  return { rich, awaiting };
}
