import { attach, button, expect, openLive, section, test, titles } from "./fixtures.ts";
import { inspect } from "./inspect.ts";
import { CHECKOUT_FAILURE, CHECKOUT_FIX, fillQueue } from "./sample.ts";

test("an item reads as a story", async ({ page, hub, agent }) => {
  const { rich } = await fillQueue(hub, agent);
  await page.goto(`/queue/${rich.id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(rich.title);
  await expect(page).toHaveTitle(`${rich.title} · Loopback`);

  const picture = page.getByRole("img", { name: "The page as it was reported" });
  await expect(picture).toBeInViewport();
  await expect(picture).not.toHaveJSProperty("naturalWidth", 0);

  const story = {
    Description: "the cart stays full",
    Source: "src/checkout/OrderButton.tsx:42",
    Timeline: /Visit \/coffee.*Happy birthday.*Place order.*gift_note.*checkout.js:48:11/s,
    "Run context": "run_8f31c2",
    Proof: "loopback verify",
    "Linked change": CHECKOUT_FIX.diff_summary,
    Where: "form#checkout > button[type=submit]",
    "Other details": "shop@2.14.0",
    Attachments: "screenshot.",
    Trail: "The column was missing from schema.sql.",
  };
  await expect(page.getByRole("article").getByRole("heading", { level: 2 })).toHaveText(
    Object.keys(story),
  );
  for (const [name, text] of Object.entries(story)) {
    await expect(section(page, name)).toContainText(text);
  }
  await expect(section(page, "Description").getByRole("link")).toHaveAttribute(
    "href",
    "https://github.com/ember/shop/pull/198",
  );

  await expect(section(page, "Trail")).toContainText("claude-code Claimed it.");

  const timeline = section(page, "Timeline");
  const click = timeline.getByRole("listitem").filter({ hasText: 'Click the "Place order"' });
  await expect(click.getByText(/no column named gift_note/)).toBeVisible();
  await expect(timeline.getByText("GET /api/products")).toBeHidden();
  await timeline.getByText("1 request, 1 console line").click();
  await expect(timeline.getByText("GET /api/products")).toBeVisible();

  await page.getByText("Everything captured, as JSON").click();
  const json = await page.locator("pre", { hasText: '"repro_steps"' }).innerText();
  expect((JSON.parse(json) as typeof rich).extra).toEqual(rich.extra);
});

test("a bare item has no empty sections", async ({ page, hub }) => {
  await page.goto(`/queue/${(await hub.file()).id}`);
  await expect(page.getByRole("article").getByRole("heading", { level: 2 })).toHaveText([
    "Description",
    "Attachments",
    "Trail",
  ]);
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

test("known keys of extra render in any shape", { tag: "@slow" }, async ({ page, hub }) => {
  const keys = [
    "steps",
    "source",
    "selection",
    "failed_responses",
    "context",
    "journey",
    "element_html",
    "viewport",
    "user_agent",
  ];
  const entry = { type: "click", url: {}, status: [], route: { odd: "entry" }, at: {} };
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
  await expect(section(page, "Timeline")).toContainText("No response /api/hangs");
  await expect(section(page, "Timeline")).toContainText('"denied"');
});

test("a source line opens in the chosen editor, and the folder is asked once", async ({
  page,
  hub,
}) => {
  const source = [{ file: "src/Pay.tsx", line: 12 }, { file: "javascript:alert(1)" }];
  const [first, second] = [
    await hub.file({ extra: { source } }),
    await hub.file({ extra: { source } }),
  ];
  const links = section(page, "Source").getByRole("link");
  await page.goto(`/queue/${first.id}`);
  await button(page, "src/Pay.tsx:12").click();
  const folder = page.getByRole("textbox", { name: "Project folder" });
  await folder.fill("shop");
  await folder.press("Enter");
  await expect(section(page, "Source").getByRole("alert")).toContainText("the whole path");
  await folder.fill("/code/my shop");
  await page.getByRole("combobox", { name: "Editor" }).selectOption("Cursor");
  await folder.press("Enter");

  await page.goto(`/queue/${second.id}`);
  await expect(links).toHaveAttribute("href", "cursor://file/code/my%20shop/src/Pay.tsx:12");
  await page.goto(`/queue/${(await hub.file({ project: "docs", extra: { source } })).id}`);
  await expect(button(page, "src/Pay.tsx:12")).toBeVisible();
});

test("j and k follow the queue as it was filtered, and Escape returns to it", async ({
  page,
  hub,
}) => {
  await hub.file({ title: "First", severity: "p0" });
  await hub.file({ title: "Elsewhere", severity: "p1", project: "docs" });
  await hub.file({ title: "Second" });
  await page.goto("/queue?project=shop");
  await titles(page).first().click();
  const title = page.getByRole("heading", { level: 1 });
  await expect(title).toHaveText("First");
  await page.keyboard.press("j");
  await expect(title).toHaveText("Second");
  await expect(button(page, "Next item")).toBeDisabled();
  await page.keyboard.press("k");
  await expect(title).toHaveText("First");
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL("/queue?project=shop");
});

test(
  "a question to the reporter stands out until the item is settled",
  { tag: "@slow" },
  async ({ page, hub, agent }) => {
    const { id } = await hub.file();
    await openLive(page, `/queue/${id}`);
    await agent.call("loopback_ask_reporter", { id, question: "Which browser?", wait_seconds: 0 });
    await expect(section(page, "Waiting for the reporter")).toContainText("Which browser?");
    await agent.call("loopback_update_status", { id, status: "wontfix" });
    await expect(section(page, "Waiting for the reporter")).toBeHidden();
    await expect(section(page, "Trail")).toContainText("Status: Open → Won’t fix.");
  },
);

const ANALYSIS = `## Cause
The migration adds \`gift_note\`, but **schema.sql** does not.

| Store | Orders | Has the column |
|---|--:|---|
| Migrated | 1,204 | yes |
| Fresh | 0 | no |

\`\`\`sql
ALTER TABLE orders ADD COLUMN gift_note TEXT;
\`\`\`
- [x] Add the column
- [ ] Check [the export](https://shop.example/export)`;

for (const [width, height] of [
  [1440, 900],
  [375, 812],
] as const) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(
      `an item and its forms fit and pass axe at ${width}, ${colorScheme}`,
      { tag: "@slow" },
      async ({ page, hub, agent }) => {
        const { id } = await hub.file(CHECKOUT_FAILURE);
        const author = "claude-code";
        await agent.call("loopback_claim_feedback", { id, agent: author });
        await agent.call("loopback_update_status", { id, status: "fixed", author, note: ANALYSIS });
        await agent.call("loopback_link_change", { id, ...CHECKOUT_FIX });
        const question = "Did the note hold an emoji?";
        await agent.call("loopback_ask_reporter", { id, question, wait_seconds: 0, agent: author });
        await page.setViewportSize({ width, height });
        await page.emulateMedia({ colorScheme });
        await openLive(page, `/queue/${id}`);
        await inspect(page, "story", page.getByRole("table"));

        await button(page, "Edit the title").click();
        await button(page, "Edit the description").click();
        await button(page, "Choose an editor").click();
        await page.getByText("1 request, 1 console line").click();
        await page.getByRole("button", { name: /^Remove screenshot/ }).click();
        const logo = { name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from("<svg/>") };
        await section(page, "Attachments").locator("input[type=file]").setInputFiles(logo);
        await page.getByRole("combobox", { name: "Use" }).selectOption("Asset");
        await inspect(page, "forms", page.getByRole("textbox", { name: "Target path" }));
      },
    );
  }
}
