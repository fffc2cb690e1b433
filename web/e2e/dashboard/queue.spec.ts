import { button, expect, openLive, rows, setStatus, test, titles } from "./fixtures.ts";
import { choose, cursor, fileInOrder, row } from "./queue.ts";
import { CHECKOUT_FIX, fillQueue } from "./sample.ts";

test("a row leads with its title and tells the rest", async ({ page, hub, agent }) => {
  const { rich } = await fillQueue(hub, agent);
  await page.goto("/queue");
  await expect(rows(page)).toHaveCount(6);

  const first = rows(page).first();
  await expect(first).toHaveText(new RegExp(`^${rich.title}`));
  for (const fact of ["Fixed", "P0", "Backend", "shop", "/checkout", "claude-code"]) {
    await expect(first).toContainText(fact);
  }
  await expect(first.locator("time")).toHaveAttribute("datetime", rich.created_at);
  await expect(first.getByRole("link", { name: "PR #214" })).toHaveAttribute(
    "href",
    CHECKOUT_FIX.pr_url,
  );
  await expect(first.locator("img")).not.toHaveJSProperty("naturalWidth", 0);
});

test("a status count filters, and a second press stops it", async ({ page, hub }) => {
  await hub.file({ title: "Still open" });
  await setStatus(hub, await hub.file({ title: "Already fixed" }), "fixed");
  await page.goto("/queue");

  await button(page, "Fixed 1").click();
  await expect(page).toHaveURL("/queue?status=fixed");
  await expect(button(page, "Fixed 1")).toHaveAttribute("aria-pressed", "true");
  await expect(titles(page)).toHaveText(["Already fixed"]);

  await button(page, "Fixed 1").click();
  await expect(rows(page)).toHaveCount(2);
});

test("?project= filters the rows and the counts", async ({ page, hub }) => {
  await hub.file({ title: "In the shop" });
  await hub.file({ title: "In research", project: "R&D 100%" });
  await page.goto(`/queue?project=${encodeURIComponent("R&D 100%")}`);
  await expect(titles(page)).toHaveText(["In research"]);
  await expect(button(page, "Open 1")).toBeVisible();
});

test("filters compose, and survive a reload, Back and a visit to an item", async ({
  page,
  hub,
}) => {
  await hub.file({ title: "Wanted", severity: "p1", type: "ux" });
  await hub.file({ title: "Other type", severity: "p1" });
  await hub.file({ title: "Other severity", type: "ux" });
  await hub.file({ title: "Other project", project: "docs", severity: "p1", type: "ux" });
  await page.goto("/queue");

  for (const [field, value] of Object.entries({ Project: "shop", Severity: "High", Type: "UX" })) {
    await button(page, "Filter").click();
    await choose(page, field);
    await choose(page, value);
  }
  const filtered = "/queue?project=shop&severity=p1&type=ux";
  await expect(page).toHaveURL(filtered);
  await page.reload();
  await expect(titles(page)).toHaveText(["Wanted"]);

  await page.goBack();
  await expect(rows(page)).toHaveCount(2);
  await page.goForward();
  await expect(titles(page)).toHaveText(["Wanted"]);

  await titles(page).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Wanted");
  await page.getByRole("main").getByRole("link", { name: "Queue", exact: true }).click();
  await expect(page).toHaveURL(filtered);
});

test("search finds titles, bodies and comments", async ({ page, hub, agent }) => {
  await hub.file({ title: "Coupon is refused" });
  await hub.file({ title: "Wrong total", body: "請求書の合計が違う" });
  const { id } = await hub.file({ title: "Slow page" });
  await agent.call("loopback_add_comment", { id, author: "codex", body: "A missing index." });
  await page.goto("/queue");
  const search = page.getByRole("searchbox", { name: "Search" });

  await search.pressSequentially("coupon is");
  await expect(page).toHaveURL("/queue?q=coupon+is");
  await expect(titles(page)).toHaveText(["Coupon is refused"]);
  await search.fill("合計");
  await expect(titles(page)).toHaveText(["Wrong total"]);
  await search.fill("index");
  await expect(titles(page)).toHaveText(["Slow page"]);

  await search.fill('"zebra* OR (100%25');
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.reload();
  await expect(search).toHaveValue('"zebra* OR (100%25');
  await page.getByRole("link", { name: "Clear the filters" }).click();
  await expect(search).toHaveValue("");
  await expect(rows(page)).toHaveCount(3);
});

test("a press on a row's fact filters by it, and its chip stops that", async ({
  page,
  hub,
  agent,
}) => {
  const { id } = await hub.file({ title: "Claimed", route: "/cart" });
  await agent.call("loopback_claim_feedback", { id, agent: "codex" });
  await hub.file({ title: "Unclaimed", route: "/cart" });
  await hub.file({ title: "Elsewhere", route: "/help" });
  await page.goto("/queue");

  await row(page, "Claimed").getByRole("button", { name: "/cart" }).click();
  await expect(titles(page)).toHaveText(["Unclaimed", "Claimed"]);
  await button(page, "codex").click();
  await expect(page).toHaveURL("/queue?route=%2Fcart&assignee=codex");
  await expect(titles(page)).toHaveText(["Claimed"]);

  await button(page, "Assignee codex: remove this filter").click();
  await expect(titles(page)).toHaveText(["Unclaimed", "Claimed"]);
});

test("finished items are behind All, and a search finds them anyway", async ({ page, hub }) => {
  await setStatus(hub, await hub.file({ title: "Coupon is refused" }), "verified");
  await page.goto("/queue");
  await expect(page.getByText("All clear")).toBeVisible();
  await button(page, "All").click();
  await expect(rows(page)).toContainText(["Confirmed by a person"]);
  await button(page, "Active").click();
  await expect(rows(page)).toHaveCount(0);

  await page.keyboard.press("/");
  await page.keyboard.type("coupon\n");
  await expect(titles(page)).toHaveText(["Coupon is refused"]);
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL("/queue");
});

test("a claim is marked when it lapses @slow", async ({ page, hub, agent }) => {
  const { id } = await hub.file();
  await agent.call("loopback_claim_feedback", { id, agent: "codex" });
  const { lease_expires_at: end } = await hub.item(id);
  await page.clock.install();
  await page.goto("/queue");
  await expect(rows(page)).toContainText(["In progress"]);
  await expect(page.getByText("Claim lapsed")).toBeHidden();
  await page.clock.fastForward(Date.parse(end!) - Date.now() + 60_000);
  await expect(page.getByText("Claim lapsed")).toBeVisible();
});

test("a long list scrolls to its end, and ?page= lands on its rows @slow", async ({
  page,
  hub,
}) => {
  await fileInOrder(hub, 180);
  await page.goto("/queue?page=2");
  await expect(row(page, "Row 51")).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(40);

  await page.mouse.wheel(0, 20_000);
  await expect(row(page, "Row 180")).toBeInViewport();
  await page.keyboard.press("f");
  await choose(page, "Type");
  await choose(page, "UI");
  await expect(page).toHaveURL("/queue?type=ui");
  await expect(row(page, "Row 1")).toBeInViewport();

  await page.goto("/queue?page=9");
  await expect(row(page, "Row 180")).toBeInViewport();
});

test("an empty queue teaches the first step, until a report comes", async ({ page, hub }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openLive(page, "/queue?project=shop");
  await expect(page.getByText(`${hub.url}/mcp`)).toBeVisible();

  await button(page, "Copy the widget tag").click();
  await expect(button(page, "Copied")).toBeVisible();
  const tag = await page.evaluate(() => navigator.clipboard.readText());
  expect(tag).toContain(`src="${hub.url}/widget.js"`);
  expect(tag).toContain('data-project="shop"');

  await hub.file({ title: "The first report" });
  await expect(titles(page)).toHaveText(["The first report"]);
});

test("an item opens at its top, and each way back returns to the row @slow", async ({
  page,
  hub,
}) => {
  await fileInOrder(hub, 80, { body: "line\n\n".repeat(100) });
  await page.goto("/queue?page=2");
  const wanted = row(page, "Row 55");
  await expect(wanted).toBeInViewport();
  const box = await wanted.boundingBox();

  for (const goBack of [() => page.goBack(), () => page.keyboard.press("Escape")]) {
    await wanted.getByRole("link").press("Enter");
    await expect(page.getByRole("heading", { name: "Row 55" })).toBeInViewport();
    await goBack();
    await expect(cursor(page)).toHaveText("Row 55");
    await expect(cursor(page)).toBeFocused();
    await expect.poll(() => wanted.boundingBox()).toEqual(box);
  }
});

test("a list that fails to load says so, and recovers unaided", async ({ page, hub }) => {
  await hub.file();
  await page.route("/feedback?*", (route) => route.abort());
  await openLive(page, "/queue");
  await expect(page.getByText("The queue did not load")).toBeVisible();
  await page.unrouteAll();
  await expect(rows(page)).toHaveCount(1);
});

test("Back leaves a search, and a severity can be typed by its code", async ({ page, hub }) => {
  await hub.file({ title: "Gift notes are lost", severity: "p1" });
  await page.goto("/queue");
  await page.getByRole("searchbox").pressSequentially("gift", { delay: 150 });
  await expect(page).toHaveURL(/q=gift/);
  await page.goBack();
  await expect(page).toHaveURL(/\/queue$/);

  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByRole("option", { name: "Severity" }).click();
  await page.getByRole("combobox", { name: "Severity" }).fill("p1");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/severity=p1/);
});
