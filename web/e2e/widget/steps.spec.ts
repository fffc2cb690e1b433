import type { Locator, Page } from "@playwright/test";
import type { FiledStep } from "../../widget/src/evidence/index.ts";
import { type Captured, expect, test } from "./support/capture.ts";

/** Each step in a few words, with `~` before those that the page did by itself. */
function outline({ extra }: Captured): string[] {
  return extra.steps.map(({ type, caused, how, url, key, target }) => {
    const address = url?.replace(/^http:\/\/[^/]+/, "");
    const words = [how ?? type, address, key, target?.name ?? target?.tag];
    return (caused ? "~" : "") + words.filter(Boolean).join(" ");
  });
}

/** Repeats steps from their recorded form alone, as docs/capture.md says a replay should. */
async function replay(page: Page, steps: FiledStep[]): Promise<void> {
  for (const step of steps) {
    if (step.type === "navigate")
      await (step.caused ? page.waitForURL(step.url!) : page.goto(step.url!));
    if (step.caused || !step.target) continue;
    const target = step.target.path.reduce<Page | Locator>(
      (outer, { css, has = [] }) =>
        has.reduce((rows, hasText) => rows.filter({ hasText }), outer.locator(css)),
      page,
    ) as Locator;
    if (step.type === "click") await target.click();
    if (step.type === "fill") await target.fill(step.value!);
    if (step.type === "select") await target.selectOption(step.options!.map(({ value }) => value));
    if (step.type === "key") await target.press(step.key!);
  }
}

test("a flow over two pages is recorded once, with its effects, and can be repeated", async ({
  open,
  serve,
  page,
  app,
  capture,
  browser,
}) => {
  const payments: string[] = [];
  app.route("/pay", (request, response) => {
    payments.push(request.url!);
    response.writeHead(500).end("declined");
  });
  app.answer("/stock", 200, "plenty");
  serve(
    "/cart",
    `<ul>${["Ethiopia", "Kenya"].map((name) => `<li>${name} <button onclick="pay('${name}')">Pay</button></li>`).join("")}</ul>
    <script>
      async function pay(name) {
        await fetch("/stock");
        const { status } = await fetch("/pay" + location.search + "&for=" + name, { method: "POST" });
        console.error(new Error("Payment failed: " + status));
        document.title = "Declined";
      }
    </script>`,
  );
  await open(`<form action="/cart" aria-label="Order">
      <label>Size <select name="size"><option value="s">Small<option value="l">Large</select></label>
      <label><input type="checkbox" name="gift"><span>Gift</span></label>
      <label>Name <input name="name"></label><button>Order</button>
    </form>`);
  await page.getByLabel("Size").selectOption("l");
  await page.getByText("Gift").click();
  await page.getByLabel("Name").click();
  await page.keyboard.type("Adx");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("a\n");
  await page.getByRole("listitem").filter({ hasText: "Kenya" }).getByRole("button").click();
  await expect(page).toHaveTitle("Declined");

  const item = await capture();
  const query = "?size=l&gift=on&name=Ada";
  expect(outline(item)).toEqual([
    "load /",
    "select Size",
    "click Gift",
    "click Name",
    "fill Name",
    "key Enter Name",
    "~submit Order",
    `~load /cart${query}`,
    "click Pay",
  ]);
  expect(item.extra.steps.at(-1)).toMatchObject({
    requests: [
      { method: "GET", url: `${app.url}/stock`, status: 200 },
      { method: "POST", status: 500, failed: "http" },
    ],
    errors: ["Error: Payment failed: 500"],
  });
  expect(item.repro_steps).toEqual([
    `Open ${app.url}/`,
    'Choose "Large" in the "Size" list',
    'Check the "Gift" option',
    'Type "Ada" into the "Name" field',
    'Press Enter on the "Name" field',
    `The page goes to /cart${query}`,
    `Click the "Pay" button near "Kenya" → POST /pay${query}&for=Kenya fails with 500; Error: Payment failed: 500`,
  ]);

  const fresh = await browser.newPage();
  await replay(fresh, item.extra.steps);
  await expect(fresh).toHaveTitle("Declined");
  await fresh.close();
  expect(payments).toEqual(Array(2).fill(`/pay${query}&for=Kenya`));
});

test("navigations say whether the page or the person made them", async ({
  open,
  serve,
  page,
  app,
  capture,
}) => {
  app.answer("/fail", 503, "busy");
  serve("/help", '<form method="post" action="/broken"><button>Ask</button></form>');
  serve("/broken", "", 500);
  serve(
    "/cart",
    `<button onclick="fetch('/fail').then((r) => r.text()).then(() => location.reload())">Retry</button>`,
  );
  await open(`<button onclick="history.pushState(null, '', '/cart'); history.replaceState(null, '', '?n=1')">Cart</button>
    <a href="#/pay">Pay</a>`);
  await page.getByRole("link").click();
  await page.goBack();
  await page.getByRole("button", { name: "Cart" }).click();
  await page.reload();
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("button", { name: "Retry" }).click(),
  ]);
  await page.goto(`${app.url}/help`);
  await page.getByRole("button", { name: "Ask" }).click();
  await page.waitForURL("**/broken");

  const item = await capture();
  expect(outline(item)).toEqual([
    "load /",
    "click Pay",
    "~route /#/pay",
    "route /",
    "click Cart",
    "~route /cart",
    "reload /cart?n=1",
    "click Retry",
    "~reload /cart?n=1",
    "load /help",
    "click Ask",
    "~submit Ask",
    "~load /broken",
  ]);
  expect(item.extra.journey.map(({ route }) => route).join(" ")).toBe(
    "/ /#/pay / /cart /cart /cart /help /broken",
  );
  expect(item.extra.failed_responses).toMatchObject([
    { url: `${app.url}/fail`, status: 503, body: "busy" },
    { method: "POST", url: `${app.url}/broken`, status: 500, kind: "document" },
  ]);
});

test("each gesture is one step, in a frame and a shadow root too", async ({
  open,
  page,
  app,
  widget,
  capture,
}) => {
  app.answer(
    "/frame",
    200,
    `<button onclick="fetch('/gone').then(() => { console.error(new Error('lost')); this.ariaPressed = true })">Inner</button>`,
    { "Content-Type": "text/html" },
  );
  await open(`<button onpointerdown="this.remove()"><b>Menu</b></button>
    <button id="proxy" onclick="real.click()">Proxy</button><button id="real">Real</button>
    <p>Row</p><textarea aria-label="Note"></textarea><input type="file" aria-label="Photo">
    <div><template shadowrootmode="open"><input aria-label="Deep"></template></div>
    <iframe src="/frame"></iframe>`);
  await page.getByText("Menu").click();
  await page.locator("#proxy").press("Space");
  await page.getByText("Row").dblclick();
  await page.getByText("Row").click({ button: "right", modifiers: ["Shift"] });
  await page.keyboard.press("Control+k");
  await page.getByLabel("Note").pressSequentially("one\ntwo");
  await page
    .getByLabel("Photo")
    .setInputFiles({ name: "private.txt", mimeType: "text/plain", buffer: Buffer.from("x") });
  await page.getByLabel("Deep").fill("down");
  const inner = page.frameLocator("iframe").getByRole("button");
  await inner.click();
  await expect(inner).toHaveAttribute("aria-pressed");

  await widget.pressHotkey();
  await page.keyboard.press("Escape");

  const { steps } = (await capture()).extra;
  expect(steps.slice(1)).toMatchObject([
    { type: "click", target: { tag: "button", name: "Menu" } },
    { type: "key", key: " ", target: { name: "Proxy" } },
    { type: "click", target: { name: "Row" } },
    { type: "click", count: 2 },
    { type: "click", button: 2, modifiers: ["Shift"] },
    { type: "key", key: "k", modifiers: ["Control"] },
    { type: "fill", value: "one\ntwo" },
    { type: "upload", masked: true },
    { type: "fill", value: "down", target: { name: "Deep" } },
    {
      type: "click",
      target: { name: "Inner" },
      requests: [{ status: 404 }],
      errors: ["Error: lost"],
    },
  ]);
});

test("a touch that scrolls is no step, and a field that the app clears keeps what was typed", async ({
  open,
  page,
  capture,
}) => {
  await open(`<div style="height: 3000px"><textarea aria-label="Chat" onkeydown="if (event.key === 'Enter') {
      event.preventDefault(); this.value = ''; this.dispatchEvent(new Event('input', { bubbles: true })) }"></textarea></div>`);
  await page.getByLabel("Chat").pressSequentially("Hi\n");
  const devtools = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...heights: number[]) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: heights.map((y) => ({ x: 500, y })),
    });
  await touch("touchStart", 500);
  for (const y of [480, 460, 440]) await touch("touchMove", y);
  await touch("touchEnd");
  await page.waitForFunction(() => scrollY > 0);

  expect((await capture()).repro_steps.slice(1)).toEqual([
    'Type "Hi" into the "Chat" field',
    'Press Enter on the "Chat" field',
  ]);
});

test("what happens long after a step is not its effect", async ({ open, page, capture }) => {
  await page.clock.install();
  await open();
  await page.locator("#pay").click();
  await page.clock.fastForward(3000);
  await page.evaluate(async () => console.error((await fetch("/poll")).status));

  const item = await capture();
  expect(item.extra.failed_responses).toHaveLength(1);
  expect(item.repro_steps.at(-1)).toBe('Click the "Pay" button');
});

test("a long visit keeps its latest steps, and an address to start them from", async ({
  open,
  page,
  app,
  capture,
}) => {
  const pressOften = async (times: number) => {
    for (let n = 0; n < times; n++) await page.keyboard.press("ArrowRight");
  };
  await open();
  await page.evaluate(() => history.pushState(null, "", "/slides"));
  await pressOften(105);
  const { extra, repro_steps } = await capture();
  expect(extra.steps).toHaveLength(60);
  expect(extra.steps[0]).toMatchObject({ url: `${app.url}/slides`, gap: true });
  expect(extra.steps[0]).not.toHaveProperty("caused");
  expect(repro_steps[0]).toBe(`Open ${app.url}/slides`);
  expect(repro_steps).toHaveLength(30);
});
