import { expect, PAY_BUTTON, test } from "./support/fixtures.ts";

/** Notes, ahead of every element's own handlers, each event that reaches the app's content. */
const EVENT_LOG = `<script>
  heard = [];
  for (const type of ["pointerover", "pointermove", "pointerdown", "pointerup", "mousemove", "mousedown",
      "mouseup", "click", "touchstart", "touchend", "focusin", "keydown", "keyup"]) {
    addEventListener(type, (event) => event.target.closest?.("main") && heard.push(type), true);
    document.addEventListener(type, (event) => event.target.localName === "loopback-widget" &&
      /^key|click/.test(type) && heard.push("our " + type));
  }
</script>`;

test("the app sees nothing of picking or typing, and works again afterwards", async ({
  open,
  page,
  widget,
}) => {
  await open(PAY_BUTTON + EVENT_LOG);
  await widget.pick(page.locator("#pay"));
  await page.keyboard.type("Pay is dead");
  await page.keyboard.press("Enter");
  await expect(widget.pin("Pay is dead")).toBeVisible();
  expect(await page.evaluate("heard")).toEqual([]);

  await page.locator("#pay").click();
  expect(await page.evaluate("heard")).toEqual(expect.arrayContaining(["pointerdown", "click"]));
});

for (const [kind, markup] of Object.entries({
  "a disabled button": '<button id="it" disabled style="pointer-events: none"><b>Pay</b></button>',
  "a link": '<a id="it" href="/elsewhere">Terms</a>',
  "a checkbox": '<input id="it" type="checkbox">',
  "a form with a field named id":
    '<form name="it" style="padding: 40px"><input name="id" hidden></form>',
})) {
  test(`${kind} is picked and not activated`, async ({ open, page, widget, hub, app }) => {
    await open(markup);
    const target = page.locator("main > :last-child");
    const id = await widget.report(target, "Look here");
    expect((await hub.item(id)).dom_selector).toMatch(/^(#it|form\[name="it"\])$/);
    await expect(page).toHaveURL(app.url);
    await expect(page.locator("main :checked")).toHaveCount(0);
  });
}

test("one of many like elements is found again after a reload", async ({ open, page, widget }) => {
  const row = '<li data-testid="row"><button id=":r1:" class="css-1x2y3z">Remove</button></li>';
  await open(`<ul>${row.repeat(3)}</ul><ul>${row.repeat(3)}</ul>`);
  const target = page.getByRole("button", { name: "Remove" }).nth(4);
  await widget.report(target, "Wrong row goes");
  await page.reload();
  await widget.expectPinOn("Wrong row goes", target);
  expect((await widget.pins())[0]?.dom_selector).not.toMatch(/r1|css-/);
});

test("Escape and Cancel both end picking", async ({ open, page, widget }) => {
  await open();
  await widget.startPicking();
  await expect(page.locator("#pay")).toHaveCSS("cursor", "crosshair");
  await page.keyboard.press("Escape");
  await expect(widget.launcher).toBeFocused();

  await widget.startPicking();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(widget.launcher).toBeFocused();
  await expect(page.locator("#pay")).not.toHaveCSS("cursor", "crosshair");
});

test("a report can be filed by keyboard alone", async ({ open, page, widget }) => {
  await open(PAY_BUTTON + EVENT_LOG);
  await widget.launcher.focus();
  for (const key of ["Enter", "Enter", "Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await expect(widget.title).toBeFocused();
  await page.keyboard.type("By keyboard");
  await page.keyboard.press("Enter");
  await widget.expectPinOn("By keyboard", page.locator("#pay"));
  expect(await page.evaluate("heard")).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("a tap picks, and the form fits", async ({ open, page, widget, tag }) => {
    const head = `<meta name="viewport" content="width=device-width">${tag}`;
    await open(PAY_BUTTON + EVENT_LOG, { head });
    await widget.launcher.tap();
    await page.getByRole("button", { name: "Pin feedback on an element" }).tap();
    await page.locator("#pay").tap();
    await expect(widget.title).toBeFocused();
    await expect(widget.form).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate("heard")).toEqual([]);
  });
});
