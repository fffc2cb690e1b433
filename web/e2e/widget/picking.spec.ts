import type { Locator, Page } from "@playwright/test";
import { EVENT_LOG } from "./support/event-log.ts";
import { expect, PAY_BUTTON, test } from "./support/fixtures.ts";

const ARTICLE = `<p id="intro">Free returns within <b id="days">ninety days</b> of delivery.</p>
  <div id="chart" style="width: 400px; height: 200px; background: teal"></div>${PAY_BUTTON}`;

interface Point {
  x: number;
  y: number;
}

/** A point so many pixels inside the element's top left corner. */
async function pointIn(target: Locator, x: number, y: number): Promise<Point> {
  const box = (await target.boundingBox())!;
  return { x: Math.round(box.x + x), y: Math.round(box.y + y) };
}

async function drag({ mouse }: Page, from: Point, to: Point): Promise<void> {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
}

test("the app sees nothing of picking or typing, and works again afterwards", async ({
  open,
  page,
  widget,
}) => {
  await open(`${PAY_BUTTON}<input id="note" aria-label="Note">${EVENT_LOG}`);
  await page.locator("#note").click();
  await page.evaluate("new Promise(requestAnimationFrame).then(() => { heard = [] })");
  await widget.pick(page.locator("#pay"));
  await page.locator("h1").dblclick();
  await widget.unfold();
  await page.getByRole("combobox", { name: "Type" }).selectOption("ux");
  await widget.title.click();
  await widget.typeAndSend("Pay is dead");
  await expect(page.locator("#note")).toBeFocused();
  expect(await page.evaluate("heard")).toEqual([]);

  await page.locator("#pay").click();
  expect(await page.evaluate("heard")).toEqual(
    expect.arrayContaining(["pointerdown", "blur", "focus", "click"]),
  );
});

test("controls are picked and not activated", async ({ open, page, widget, app }) => {
  await open(`<button id="eager" onpointerdown="this.remove()">Delete</button>
    <button id="disabled" disabled><b>Pay</b></button>
    <button id="untouchable" disabled style="pointer-events: none">Pay</button>
    <a id="link" href="/elsewhere">Terms</a>
    <input id="checkbox" type="checkbox">
    <select id="select"><option>One</option></select>
    <form id="form" style="padding: 40px"><input name="id" hidden></form>${EVENT_LOG}`);
  for (const id of ["eager", "disabled", "untouchable", "link", "checkbox", "select", "form"]) {
    await widget.pick(page.locator(`#${id}`));
    await expect(widget.form.getByRole("button", { name: `#${id}` })).toBeVisible();
    await page.keyboard.press("Escape");
  }
  await expect(page).toHaveURL(app.url);
  await expect(page.locator("#checkbox")).not.toBeChecked();
  expect(await page.evaluate("heard")).toEqual([]);
});

test("Escape and Cancel both end picking, and the right button picks nothing", async ({
  open,
  page,
  widget,
}) => {
  await open();
  await widget.startPicking();
  await expect(page.locator("#pay")).toHaveCSS("cursor", "crosshair");
  await page.locator("#pay").click({ button: "right" });
  await page.locator("#pay").hover();
  await expect(widget.aimLabel).toContainText("button#pay");
  await page.keyboard.press("Escape");
  await expect(widget.bar).toBeHidden();

  // Begun from the keyboard, it ends where it began.
  await widget.launcher.press("Enter");
  await page.getByRole("button", { name: "Pin feedback" }).press("Enter");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(widget.launcher).toBeFocused();
  await expect(page.locator("#pay")).not.toHaveCSS("cursor", "crosshair");
});

test("the keyboard alone picks an element, text, an area or several", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await open(ARTICLE + EVENT_LOG);
  const file = async (...keys: string[]) => {
    await widget.press(...keys, "Enter");
    return hub.item(await widget.typeAndSend("By keyboard"));
  };

  await widget.launcher.focus();
  await widget.press("Enter");
  await expect(page.getByRole("button", { name: "Pin feedback" })).toBeFocused();
  await widget.press("Enter", "Tab");
  await expect(widget.bar.getByRole("status")).toContainText("button#pay, Pay");
  expect((await file("ArrowUp")).dom_selector).toBe("#chart");
  expect(await page.evaluate("heard")).toEqual([]);

  // The app hears the hotkey's modifiers go down, so it must hear them come up.
  await widget.launcher.blur();
  for (const key of ["Alt", "Shift", "L"]) await page.keyboard.down(key);
  await expect(widget.bar).toBeVisible();
  for (const key of ["L", "Shift", "Alt"]) await page.keyboard.up(key);
  expect(await page.evaluate("heard")).toEqual(["keydown", "keydown", "keyup", "keyup"]);
  await widget.press("Tab", "ArrowLeft");
  await expect(widget.aimLabel).toContainText("main");
  const text = await file("ArrowRight", "ArrowDown", "t", "ArrowRight", "Shift+ArrowLeft");
  expect(text.extra.selection).toBe("returns within ninety days of");

  await widget.pressHotkey();
  const area = await file("Tab", "ArrowUp", "a", "Shift+ArrowLeft", "ArrowRight");
  expect(area).toMatchObject({ dom_selector: "#chart", extra: { area: { x: 24, width: 384 } } });

  await widget.pressHotkey();
  const several = await file("Tab", "Space", "ArrowUp", "Space");
  expect(several.dom_selector).toBe("#pay");
  expect(JSON.stringify(several.extra.elements)).toContain("#chart");
});

test("the mouse drags over text or an area, and Shift adds elements", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await open(ARTICLE + EVENT_LOG);
  const file = async () => hub.item(await widget.typeAndSend("By mouse"));
  const [intro, days, chart] = ["#intro", "#days", "#chart"].map((id) => page.locator(id));

  await widget.startPicking();
  await drag(page, await pointIn(days!, 8, 8), await pointIn(intro!, 900, 8));
  expect(await file()).toMatchObject({
    dom_selector: "#intro",
    extra: { selection: "ninety days of delivery." },
  });

  await widget.startPicking();
  const corner = await pointIn(chart!, 20, 30);
  await drag(page, { x: corner.x + 100, y: corner.y + 50 }, corner);
  expect(await file()).toMatchObject({
    dom_selector: "#chart",
    extra: { area: { ...corner, width: 100, height: 50 } },
  });

  await widget.startPicking();
  await page.keyboard.down("Shift");
  await days!.click();
  await page.keyboard.up("Shift");
  for (const target of [chart!, page.locator("#pay"), chart!]) await target.click();
  await expect(widget.bar).toContainText("2 elements chosen");
  await widget.bar.getByRole("button", { name: "Done" }).click();
  const { dom_selector, extra } = await file();
  expect(dom_selector).toBe("#days");
  expect(JSON.stringify(extra.elements)).toContain("#pay");
  expect(JSON.stringify(extra.elements)).not.toContain("#chart");
  expect(await page.evaluate("heard")).toEqual([]);
});

test("text that is selected already is offered, without what is masked or hidden", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await open(`<p id="note">Paid by <span data-loopback-mask>Ada Lovelace</span>
    <span hidden>unseen</span>today</p><p>Thanks</p>`);
  await page.locator("#note").selectText();
  await widget.startPicking();
  await expect(widget.bar).toContainText("“Paid by [masked] today”");
  await page.keyboard.press("Enter");
  const item = await hub.item(await widget.typeAndSend("Wrong date"));
  expect(item.extra.selection).toBe("Paid by [masked] today");
  expect(JSON.stringify(item)).not.toContain("Lovelace");
});

test("an element two shadow roots deep, or in a frame, is picked and found again", async ({
  open,
  page,
  widget,
  hub,
  app,
}) => {
  const framed = `<body style="height: 900px"><button id="framed" style="margin: 300px 40px">Go</button>`;
  app.answer("/frame", 200, `<!doctype html>${framed}${EVENT_LOG}`, {
    "Content-Type": "text/html",
  });
  await open(`<x-card><template shadowrootmode="open"><x-row><template shadowrootmode="open">
      <span id="deep">Total</span></template></x-row></template></x-card>
    <iframe title="Inner" src="/frame" style="margin: 40px; border: 9px solid; padding: 7px"></iframe>
    <div style="height: 2000px"></div>`);
  const inFrame = page.frameLocator("iframe").locator("#framed");
  await inFrame.waitFor();

  const deep = await hub.item(await widget.report(page.locator("#deep"), "Deep down"));
  expect(deep.dom_selector).toBe("x-card >>> x-row >>> #deep");

  await widget.startPicking();
  await page.locator("iframe").hover({ force: true });
  await page.mouse.wheel(0, 250);
  await expect(inFrame).toBeInViewport();
  await inFrame.click({ force: true });
  const item = await hub.item(await widget.typeAndSend("In the frame"));
  expect(item.dom_selector).toBe("iframe >>> #framed");
  expect(await page.frames()[1]!.evaluate("heard")).toEqual([]);
  expect(await page.evaluate("scrollY")).toBe(0);

  await page.reload();
  await inFrame.scrollIntoViewIfNeeded();
  await widget.expectPinOn("Deep down", page.locator("#deep"));
  await widget.expectPinOn("In the frame", inFrame);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

  test("a finger scrolls, taps and draws, and the form fits", async ({
    open,
    page,
    widget,
    hub,
    tag,
  }) => {
    const head = `<meta name="viewport" content="width=device-width">${tag}`;
    const body = `${ARTICLE.replace("400px", "280px")}<div style="height: 2000px"></div>`;
    await open(body + EVENT_LOG, { head });
    const touch = await page.context().newCDPSession(page);
    const swipe = async (from: Point, to: Point) => {
      const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      for (const point of [halfway, to]) {
        await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const start = async (mode: string) => {
      await widget.launcher.tap();
      await page.getByRole("button", { name: "Pin feedback on an element" }).tap();
      await expect(widget.bar).toBeInViewport({ ratio: 1 });
      await widget.bar.getByRole("button", { name: mode }).tap();
    };

    await start("Element");
    await page.locator("#pay").tap();
    await expect(widget.title).toBeFocused();
    await widget.form.getByRole("button", { name: /^Details/ }).tap();
    await expect(widget.form).toBeInViewport({ ratio: 1 });
    await expect(widget.sendButton).toBeInViewport({ ratio: 1 });
    await widget.form.getByRole("button", { name: "Cancel" }).tap();

    await start("Area");
    const corner = await pointIn(page.locator("#chart"), 20, 20);
    await swipe(corner, { x: corner.x + 120, y: corner.y + 80 });
    const { extra } = await hub.item(await widget.typeAndSend("By finger"));
    expect(extra.area).toEqual({ ...corner, width: 120, height: 80 });

    await start("Text");
    const word = await pointIn(page.locator("#days"), 8, 8);
    await page.touchscreen.tap(word.x, word.y);
    expect((await hub.item(await widget.typeAndSend("One word"))).extra.selection).toBe("ninety");

    await start("Element");
    await swipe({ x: 100, y: 300 }, { x: 100, y: 100 });
    await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(0);
    await expect(widget.bar).toBeVisible();
    expect(await page.evaluate("heard")).toEqual([]);
  });
});

test("the app hears keys again after a report, and after a pin's card", async ({
  open,
  page,
  widget,
}) => {
  await open(`<h1>Orders</h1><p id="heard"></p>
    <script>addEventListener("keydown", ({ key }) => /^[jk]$/.test(key) && heard.append(key))</script>`);
  await widget.pressHotkey();
  await page.getByRole("heading", { name: "Orders" }).click();
  await widget.typeAndSend("Wrong heading");
  await widget.press("j");
  await widget.pin("Wrong heading").click();
  await expect(page.getByRole("dialog", { name: "Wrong heading" })).toBeFocused();
  await widget.press("Escape", "k");
  await expect(page.locator("#heard")).toHaveText("jk");
});
