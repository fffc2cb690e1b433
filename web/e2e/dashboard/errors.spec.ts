import { randomUUID } from "node:crypto";
import type { Item, ItemPage } from "@loopback/api";
import { Hub } from "../support/hub.ts";
import { button, expect, openLive, PHONE, rows, section, STAGING, test } from "./fixtures.ts";
import { inspect } from "./inspect.ts";

const FRAMES = [
  { filename: "/srv/shop/node_modules/router/index.js", lineno: 40, in_app: false },
  { filename: "/srv/shop/src/routes.js", function: "checkout", lineno: 31 },
  {
    filename: "/srv/shop/src/payments.js",
    function: "charge",
    lineno: 12,
    pre_context: ["export async function charge(order) {", "  const total = sum(order.lines);"],
    context_line: "  return gateway.charge(order.card.number, total);",
    post_context: ["}"],
    vars: { total: 1250 },
  },
];

async function raise(hub: Hub, headers = {}): Promise<Item> {
  const now = Date.now() / 1000;
  const event = {
    event_id: randomUUID(),
    timestamp: now,
    release: "shop@1.4.2",
    request: { method: "POST", url: "http://localhost:3000/api/pay" },
    exception: [
      { type: "TypeError", value: "order.card is undefined", stacktrace: { frames: FRAMES } },
    ],
    breadcrumbs: [{ timestamp: now - 1.5, category: "query", message: "SELECT * FROM orders" }],
  };
  const body = `{}\n{"type":"event"}\n${JSON.stringify(event)}`;
  await hub.json("/sentry/shop/stream", { method: "POST", headers, body });
  return (await hub.json<ItemPage>("/feedback?source=sentry")).items[0]!;
}

function pin(hub: Hub): Promise<Item> {
  const failed_responses = [{ method: "POST", url: "/api/pay", status: 500, body: "Oops" }];
  return hub.file({ title: "Paying fails", extra: { failed_responses } });
}

test("an untrusted exception arrives on an open pin, and joins it once accepted", async ({
  hub,
  page,
}) => {
  await openLive(page, `/queue/${(await pin(hub)).id}`);
  await raise(hub, { Origin: STAGING });
  await expect(section(page, "Exceptions awaiting acceptance")).toContainText("order.card.number");
  await button(page, "Accept exception").click();

  const joined = section(page, "The exception behind it");
  await joined.getByRole("button", { name: /payments\.js:12/ }).click();
  await page.getByRole("form", { name: "Open in your editor" }).getByRole("button").first().click();
  await expect(joined.getByRole("link", { name: /payments\.js:12/ })).toHaveAttribute(
    "href",
    "vscode://file/srv/shop/src/payments.js:12",
  );
  await button(page, "Not this one").click();
  await expect(joined).toBeHidden();
});

test("a token that is no admin's sees exceptions, and no way to decide on them", async ({
  hub,
  page,
}) => {
  const { id } = await pin(hub);
  await raise(hub, { Origin: STAGING });
  const token = (await hub.cli("token", "create", "ci", "--role", "write")).trim();
  const guarded = await Hub.start(hub.db, { LOOPBACK_TOKEN: "the-hubs-own" });
  const decisions = page.getByRole("button", {
    name: /^((Accept|Dismiss) exception|Not this one)$/,
  });
  try {
    await page.goto(`${guarded.url}/queue/${id}?token=${token}`);
    await expect(section(page, "Exceptions awaiting acceptance")).toContainText("order.card");
    await expect(decisions).toHaveCount(0);
    await hub.cli("accept", id);
    await expect(section(page, "The exception behind it")).toBeVisible();
    await expect(decisions).toHaveCount(0);
  } finally {
    await guarded.stop("SIGKILL");
  }
});

test("a person merges a duplicate, and its row counts both", async ({ hub, page }) => {
  const survivor = await hub.file({ title: "Checkout is down" });
  const duplicate = await hub.file({ title: "Cannot order" });
  await openLive(page, `/queue/${duplicate.id}`);
  await button(page, "Merge into…").click();
  await page.getByRole("option", { name: survivor.title }).click();
  await expect(page).toHaveURL(`/queue/${survivor.id}`);
  await section(page, "Duplicates").getByRole("link", { name: duplicate.title }).click();
  await expect(section(page, "Duplicate")).toContainText(`Merged into ${survivor.title}`);
  await page.goto("/queue");
  await expect(rows(page).filter({ hasText: survivor.title })).toContainText("2 times");
});

for (const [name, options, tag] of [
  ["light", {}, []],
  ["dark", { colorScheme: "dark" }, ["@slow"]],
  ["phone", PHONE, ["@slow"]],
] as const) {
  test.describe(name, { tag: [...tag] }, () => {
    test.use(options);
    test("errors can be read and reached", async ({ hub, page }) => {
      const held = await pin(hub);
      await raise(hub, { Origin: STAGING });
      await page.goto(`/queue/${held.id}`);
      await inspect(page, "held", button(page, "Accept exception"));

      await raise(hub);
      await page.goto(`/queue/${(await raise(hub)).id}`);
      await expect(page.getByText("3 times")).toBeVisible();
      await inspect(page, "exception", section(page, "Breadcrumbs"));

      const replay_url = "https://posthog.test/project/7/replay/0193";
      const click = await hub.file({ title: "Rage click at /cart", source: "posthog", replay_url });
      await page.goto(`/queue/${click.id}`);
      await inspect(page, "replay", page.getByRole("link", { name: /^Watch the replay/ }));
      await button(page, "Merge into…").click();
      await inspect(page, "merge", page.getByRole("option").first());
      await page.goto("/queue");
      await inspect(page, "rows", page.getByText("3 times"));
    });
  });
}
