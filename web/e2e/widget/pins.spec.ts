import { expect, ON_PAY, PAY_BUTTON, test } from "./support/fixtures.ts";
import { expectLost, expectOn, pinOf } from "./support/pins.ts";

const TITLE = "Pay is dead";

for (const colorScheme of ["light", "dark"] as const) {
  test(`each status has its colour in the ${colorScheme}`, async ({
    open,
    page,
    widget,
    hub,
    agent,
  }) => {
    const { id } = await hub.file({ title: TITLE, ...ON_PAY });
    await page.emulateMedia({ colorScheme });
    await open();
    await widget.expectColour(TITLE, "amber");
    for (const [status, colour] of [
      ["in_progress", "blue"],
      ["triaged", "amber"],
      ["fixed", "pale green"],
      ["verified", "green"],
      ["wontfix", "grey"],
    ] as const) {
      await agent.call("loopback_update_status", { id, status });
      await widget.expectColour(TITLE, colour);
    }
  });
}

test("a pin follows its element as that moves, goes and is replaced", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await hub.file({ title: TITLE, ...ON_PAY });
  await open(`${PAY_BUTTON}<div style="height: 3000px"></div>`);
  const pay = page.locator("#pay");
  await widget.expectPinOn(TITLE, pay);

  await pay.evaluate((element) => (element.style.margin = "600px 0 0 30vw"));
  await widget.expectPinOn(TITLE, pay);
  await page.evaluate(() => scrollTo(0, 400));
  await page.setViewportSize({ width: 800, height: 700 });
  await widget.expectPinOn(TITLE, pay);

  await pay.evaluate((element) => element.remove());
  await expect(widget.pin(TITLE)).toBeHidden();
  await page.evaluate((html) => (document.body.innerHTML = `<h1>New body</h1>${html}`), PAY_BUTTON);
  await widget.expectPinOn(TITLE, pay);
});

test("a pin is clipped with its element, and stays with a fixed or sticky one", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await hub.file({ title: TITLE, ...ON_PAY });
  await hub.file({ title: "On the bar", route: "/", dom_selector: "#bar" });
  await open(`<div style="height: 3000px">
      <button id="bar" style="position: sticky; top: 40px">Bar</button>
    </div>
    <div id="box" style="position: fixed; top: 200px; height: 100px; overflow: auto">
      <div style="padding: 40px 40px 400px">${PAY_BUTTON}</div>
    </div>`);
  await expectOn(pinOf(page, "On the bar"), page.locator("#bar"));
  await page.evaluate(() => scrollTo(0, 500));
  await expectOn(pinOf(page, "On the bar"), page.locator("#bar"));
  await widget.expectPinOn(TITLE, page.locator("#pay"));
  await page.locator("#box").evaluate((box) => box.scrollTo(0, 200));
  await expect(widget.pin(TITLE)).toBeHidden();
  await page.locator("#box").evaluate((box) => box.scrollTo(0, 20));
  await widget.expectPinOn(TITLE, page.locator("#pay"));
});

test("pins belong to a route, by path or by hash", async ({ open, page, widget, hub }) => {
  for (const route of ["/", "/cart", "/#/cart", "/#/settings"]) {
    await hub.file({ ...ON_PAY, title: `At ${route}.`, route });
  }
  await hub.file({ ...ON_PAY, title: "At another project.", project: "other" });
  await open();
  const expectOnly = (route: string) =>
    expect(widget.pin("At ")).toHaveAccessibleName(`Open: At ${route}.`);

  await expectOnly("/");
  for (const hash of ["#/cart", "#/settings"]) {
    await page.evaluate((next) => (location.hash = next), hash);
    await expectOnly(`/${hash}`);
  }
  await page.evaluate(() => history.pushState(null, "", "/cart#totals"));
  await expectOnly("/cart");
  await page.goBack();
  await expectOnly("/#/settings");
});

test("pins on one element can each be opened, and a card stays current", async ({
  open,
  page,
  widget,
  hub,
  agent,
}) => {
  const { id } = await hub.file({ title: TITLE, ...ON_PAY });
  await hub.file({ title: "Pay is ugly", ...ON_PAY });
  await open();
  await widget.pin("Pay is ugly").click();
  await expect(widget.card("Pay is ugly")).toBeVisible();
  await page.getByRole("button", { name: "Close" }).click();
  await widget.pin(TITLE).press("Enter");
  const card = widget.card(TITLE);
  await expect(card.getByRole("link")).toHaveAttribute("href", `${hub.url}/queue/${id}`);

  await agent.call("loopback_claim_feedback", { id, agent: "codex" });
  await expect(card).toContainText(/In progress.*Assigned to codex/);
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();
  await expect(widget.pin(TITLE)).toBeFocused();
});

test("the panel lists the page's items, those with no place too", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await hub.file({ title: "Element is gone", route: "/", dom_selector: "#gone" });
  await hub.file({ title: "Not a selector", route: "/", dom_selector: ">>> [" });
  await hub.file({ title: "Not an anchor", route: "/", extra: { anchor: { path: [null] } } });
  await hub.file({ title: "From the backend", route: "/" });
  await hub.file({ title: TITLE, ...ON_PAY });
  await open(`<div style="height: 3000px"></div>${PAY_BUTTON}`);
  await expect(widget.pin(TITLE)).toBeVisible();
  await expectLost(page, ["Element is gone", "Not a selector", "Not an anchor"]);
  await widget.launcher.click();
  const placed = page.getByRole("list", { name: "On this page" }).getByRole("button");
  await expect(placed).toContainText(["From the backend", TITLE]);
  await placed.last().click();
  await expect(page.locator("#pay")).toBeInViewport();
  await expect(widget.card(TITLE)).toBeInViewport({ ratio: 1 });
});

test("pins keep off each other and off a small button's label, even at the edge", async ({
  open,
  page,
  hub,
}) => {
  for (const id of ["ok", "ok", "ok", "edge", "edge", "edge"]) {
    await hub.file({ title: TITLE, route: "/", dom_selector: `#${id}` });
  }
  await open(`<button id="ok"><span>OK</span></button>
    <button id="edge" style="float: right"><span>Go</span></button>`);
  await expect(pinOf(page, TITLE)).toHaveCount(6);
  const parts = [...(await pinOf(page, TITLE).all()), ...(await page.locator("main span").all())];
  const boxes = await Promise.all(parts.map(async (part) => (await part.boundingBox())!));
  // A line's box has two empty pixels above its letters.
  const overlapping = boxes.filter((a, index) =>
    boxes
      .slice(index + 1)
      .some(
        (b) =>
          Math.min(a.x + a.width, b.x + b.width) > Math.max(a.x, b.x) &&
          Math.min(a.y + a.height, b.y + b.height) > Math.max(a.y, b.y) + 2,
      ),
  );
  expect(overlapping).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(1440);
});

test("pins behind a modal dialog give way to those inside it", async ({ open, page, hub }) => {
  await hub.file({ title: TITLE, ...ON_PAY });
  await hub.file({ title: "In the dialog", route: "/", dom_selector: "#close" });
  await open(`${PAY_BUTTON}<dialog><form method="dialog"><button id="close">Done</button></form>`);
  await expect(pinOf(page, TITLE)).toBeVisible();
  await expect(pinOf(page, "In the dialog")).toBeHidden();
  await page.evaluate(() => document.querySelector("dialog")!.showModal());
  await expectOn(pinOf(page, "In the dialog"), page.locator("#close"));
  await expect(page.locator("loopback-widget .pin:visible")).toHaveCount(1);
  await page.locator("#close").click();
  await expectOn(pinOf(page, TITLE), page.locator("#pay"));
});

test("there is no cap on pins, and a still page with them does no work", async ({
  open,
  page,
  widget,
  hub,
}) => {
  const ids = Array.from({ length: 120 }, (_, index) => `row${index}`);
  for (const id of ids) await hub.file({ title: `On ${id}.`, route: "/", dom_selector: `#${id}` });
  await page.clock.install();
  await open(ids.map((id) => `<p id="${id}">${id}</p>`).join(""));
  await expect(pinOf(page, "On row")).toHaveCount(ids.length);
  await page.locator("#row119").scrollIntoViewIfNeeded();
  await expectOn(pinOf(page, "On row119."), page.locator("#row119"));
  await widget.expectConnection("Live");
  await page.clock.runFor("01:00");

  // The profiler counts every call of every function, whatever set it off.
  const devtools = await page.context().newCDPSession(page);
  const busyFunctions = async () => {
    const { result } = await devtools.send("Profiler.takePreciseCoverage");
    return result
      .filter(({ url }) => url.startsWith(hub.url))
      .flatMap(({ functions }) => functions.filter(({ ranges }) => ranges[0]!.count));
  };
  await devtools.send("Profiler.enable");
  await devtools.send("Profiler.startPreciseCoverage", { callCount: true });
  await page.clock.runFor("10:00");
  expect(await busyFunctions()).toEqual([]);
  await page.evaluate(() => document.body.append("A change"));
  await expect.poll(busyFunctions).not.toEqual([]);
});

test("hostile text stays text, and only a web address becomes a link", async ({
  open,
  page,
  widget,
  hub,
  agent,
}) => {
  const markup = '<img src=x onerror="document.title=1">';
  const { id } = await hub.file({ title: markup, ...ON_PAY });
  await open();
  await widget.pin(markup).click();
  await agent.call("loopback_link_change", {
    id,
    pr_url: "javascript:alert(1)//https://a.example",
  });
  await agent.call("loopback_claim_feedback", { id, agent: "<i>agent</i>" });

  await expect(widget.toasts).toContainText(`<i>agent</i>${markup}`);
  await expect(widget.card(markup)).toContainText(`${markup}Assigned to <i>agent</i>`);
  await expect(widget.card(markup).getByRole("link")).toHaveText(["Open in the dashboard"]);
  await widget.launcher.click();
  await expect(page.getByRole("listitem")).toContainText(markup);
  await expect(page.locator("img, i")).toHaveCount(0);
});
