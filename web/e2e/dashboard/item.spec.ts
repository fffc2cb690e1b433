import { attach, expect, section, test } from "./fixtures.ts";
import { CHECKOUT_FIX, fillQueue } from "./sample.ts";

test("an item tells everything, and what failed first", async ({ page, hub, agent }) => {
  const { rich } = await fillQueue(hub, agent);
  await page.goto(`/queue/${rich.id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(rich.title);
  await expect(page).toHaveTitle(`${rich.title} · Loopback`);

  const story = {
    "What failed": /500 POST \/api\/checkout.*no column named gift_note/s,
    Description: "the cart stays full",
    Where: "form#checkout > button[type=submit]",
    Steps: "Type a gift note",
    "Run context": "run_8f31c2",
    Journey: "/coffee/yirgacheffe",
    Console: "at placeOrder (checkout.js:48:11)",
    Network: "200 GET /api/products 18 ms",
    "Other details": "shop@2.14.0",
    "Linked change": CHECKOUT_FIX.diff_summary,
    Trail: "The column was missing from schema.sql.",
  };
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(Object.keys(story));
  for (const [name, text] of Object.entries(story)) {
    await expect(section(page, name)).toContainText(text);
  }
  await expect(section(page, "Description").getByRole("link")).toHaveAttribute(
    "href",
    "https://github.com/ember/shop/pull/198",
  );
});

test("a bare item has no empty sections", async ({ page, hub }) => {
  await page.goto(`/queue/${(await hub.file()).id}`);
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Trail"]);
});

test("an image has a preview, and every file a link to its bytes", async ({ page, hub }) => {
  const item = await hub.file();
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } });
  await attach(hub, item, { name: "スクリーン.png", mime: "image/png", body: picture });
  await attach(hub, item, { name: "résumé.txt", mime: "text/plain", body: "some words" });
  await page.goto(`/queue/${item.id}`);

  const files = section(page, "Attachments");
  await files.scrollIntoViewIfNeeded();
  await expect(files.locator("img")).toHaveJSProperty("naturalWidth", 40);
  const href = await files.getByRole("link", { name: "résumé.txt" }).getAttribute("href");
  expect(await (await page.request.get(href!)).text()).toBe("some words");
});

test("an unknown id says so", async ({ page }) => {
  await page.goto("/queue/fb_nothing_00");
  await expect(page.getByRole("heading", { name: "No such item" })).toBeVisible();
  await page.getByRole("link", { name: "Back to the queue" }).click();
  await expect(page).toHaveURL("/queue");
});

test("known keys of extra render in any shape", async ({ page, hub }) => {
  const keys = ["failed_responses", "context", "journey", "element_html", "viewport", "user_agent"];
  const entry = { url: {}, status: [], route: { odd: "entry" }, at: {} };
  const shapes: [unknown, string][] = [
    [null, "null"],
    [5, "5"],
    ["a word", "a word"],
    [[null], "null"],
    [[entry], '"odd": "entry"'],
    [{ toString: { odd: "object" } }, '"odd": "object"'],
  ];
  for (const [shape, shown] of shapes) {
    const item = await hub.file({ extra: Object.fromEntries(keys.map((key) => [key, shape])) });
    await page.goto(`/queue/${item.id}`);
    await expect(section(page, "Other details")).toContainText("failed_responses");
    await expect(section(page, "Other details")).toContainText(shown);
  }
});

test("a failure shows with no response, and with a body that is no string", async ({
  page,
  hub,
}) => {
  const failed_responses = [
    { url: "/api/hangs", status: 0, body: "" },
    { url: "/api/graphql", status: 200, body: { errors: ["denied"] } },
  ];
  await page.goto(`/queue/${(await hub.file({ extra: { failed_responses } })).id}`);
  await expect(section(page, "What failed")).toContainText("No response /api/hangs");
  await expect(section(page, "What failed")).toContainText('"denied"');
});
