import { button, expect, openLive, rows, select, setStatus, test, titles } from "./fixtures.ts";
import { CHECKOUT_FIX, fillQueue } from "./sample.ts";

test("a row leads with its title and tells the rest", async ({ page, hub, agent }) => {
  const { rich } = await fillQueue(hub, agent);
  await page.goto("/queue");
  await expect(rows(page)).toHaveCount(9);

  const row = rows(page).first();
  await expect(row).toHaveText(new RegExp(`^${rich.title}`));
  for (const fact of ["Fixed", "P0", "Backend", "shop", "/checkout", "claude-code"]) {
    await expect(row).toContainText(fact);
  }
  await expect(row.locator("time")).toHaveAttribute("datetime", rich.created_at);
  await expect(row.getByRole("link", { name: "PR #214" })).toHaveAttribute(
    "href",
    CHECKOUT_FIX.pr_url,
  );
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

  await select(page, "Project").selectOption("shop");
  await select(page, "Severity").selectOption("p1");
  await select(page, "Type").selectOption("ux");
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
  await page.getByRole("main").getByRole("link", { name: "Queue" }).click();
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

test("pages turn, and a new filter returns to the first", async ({ page, hub }) => {
  await Promise.all(Array.from({ length: 50 }, () => hub.file()));
  await hub.file({ title: "The least severe", severity: "p3" });
  await page.goto("/queue");
  await expect(rows(page)).toHaveCount(50);
  await expect(button(page, "Previous")).toBeDisabled();

  await button(page, "Next").click();
  await expect(page).toHaveURL("/queue?page=2");
  await expect(titles(page)).toHaveText(["The least severe"]);
  await expect(page.getByText("51–51 of 51")).toBeVisible();
  await expect(button(page, "Next")).toBeDisabled();

  await select(page, "Severity").selectOption("p2");
  await expect(rows(page)).toHaveCount(50);

  await page.goto("/queue?page=9");
  await page.getByRole("link", { name: "Go to the first page" }).click();
  await expect(rows(page)).toHaveCount(50);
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

test("an item opens at its top, and Back returns to the row", async ({ page, hub }) => {
  await Promise.all(Array.from({ length: 40 }, () => hub.file({ body: "line\n".repeat(200) })));
  await page.goto("/queue");
  await titles(page).nth(39).press("Enter");
  await expect(page.getByRole("heading", { name: "A report" })).toBeInViewport();
  await expect(page.getByRole("main")).toBeFocused();
  await page.goBack();
  await expect(rows(page).last()).toBeInViewport();
});

test("a list that fails to load says so, and recovers unaided", async ({ page, hub }) => {
  await hub.file();
  await page.route("/feedback?*", (route) => route.abort());
  await openLive(page, "/queue");
  await expect(page.getByText("The queue did not load")).toBeVisible();
  await page.unrouteAll();
  await expect(rows(page)).toHaveCount(1);
});
