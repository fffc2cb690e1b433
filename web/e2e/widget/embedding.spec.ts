// The widget as a guest in other people's pages.
import { expect, ON_PAY, PAY_BUTTON, test } from "./support/fixtures.ts";

test("window.__loopback describes the widget", async ({ open, page, hub }) => {
  const { id } = await hub.file(ON_PAY);
  const { version } = await hub.json<{ version: string }>("/health");
  await open();
  const described = await page.evaluate(async () => {
    await window.__loopback!.refresh();
    const { project, endpoint, version, pins } = window.__loopback!;
    return { project, endpoint, version, pins };
  });
  expect(described).toMatchObject({ project: "shop", endpoint: hub.url, version, pins: [{ id }] });
});

test("loading twice is harmless", async ({ open, page, widget, hub, tag }) => {
  await open(`${PAY_BUTTON}${tag}<script>console.log("once")</script>`);
  await expect(page.locator("loopback-widget")).toHaveCount(1);
  const id = await widget.report(page.locator("#pay"), "Loaded twice");
  expect((await hub.item(id)).console).toEqual(["[log] once"]);
});

for (const type of ["text/javascript", "module"]) {
  test(`a copy served by the app works as ${type}`, async ({ open, page, widget, hub, app }) => {
    const copy = await (await fetch(`${hub.url}/widget.js`)).text();
    app.answer("/vendor/feedback.js", 200, copy, { "Content-Type": "text/javascript" });
    await open(PAY_BUTTON, {
      head: `<script type="${type}" src="/vendor/feedback.js" data-project="shop" data-endpoint="${hub.url}/"></script>`,
    });
    await widget.report(page.locator("#pay"), "From a copy");
    await widget.expectColour("From a copy", "amber");
  });
}

test("a tag with no project says what it lacks", async ({ open, page, hub }) => {
  const warning = page.waitForEvent("console");
  await open(PAY_BUTTON, { head: `<script src="${hub.url}/widget.js"></script>` });
  expect((await warning).text()).toContain("data-project");
  await expect(page.locator("loopback-widget")).toHaveCount(0);
});

test("a strict CSP with Trusted Types is never violated", async ({ open, page, widget, hub }) => {
  const socket = hub.url.replace("http", "ws");
  const policy = `default-src 'none'; img-src 'self'; script-src ${hub.url}; connect-src ${hub.url} ${socket}; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'`;
  await page.addInitScript(`violations = [];
    addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective), true)`);
  await open(PAY_BUTTON, { headers: { "Content-Security-Policy": policy } });
  await widget.report(page.locator("#pay"), "Under a CSP");
  await widget.expectColour("Under a CSP", "amber");
  await widget.expectPinOn("Under a CSP", page.locator("#pay"));
  await widget.expectConnection("Live");
  expect(await page.evaluate("violations")).toEqual([]);
});

test("the page's styles do not reach the widget", async ({ open, page, widget }) => {
  await open(`${PAY_BUTTON}<style>
    html { font-size: 40px } html > :not(body) { display: none !important }
    * { letter-spacing: 9px !important; transform: translateZ(0) } html { transform: none }
  </style>`);
  await expect(widget.launcher).toBeInViewport({ ratio: 1 });
  await expect(widget.launcher).toHaveCSS("font-size", "13px");
  await widget.pick(page.locator("#pay"));
  await expect(widget.form).toHaveCSS("letter-spacing", "normal");
});

test("the widget returns when the app clears the document", async ({ open, page, widget }) => {
  await open();
  await page.evaluate(() => document.documentElement.replaceChildren(document.head, document.body));
  await widget.report(page.locator("#pay"), "Still here");
  await expect(widget.pin("Still here")).toBeVisible();
});

test("what breaks our capture does not break the app", async ({ open, page, widget, hub, tag }) => {
  const head = `<script>
    Object.defineProperty(window, "sessionStorage", { get() { throw new Error("denied") } });
    Object.freeze(XMLHttpRequest.prototype);
  </script>${tag}`;
  await open(PAY_BUTTON, { head });
  await page.evaluate(() => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    console.log(proxy);
    history.pushState(null, "", "/cart");
    console.log("still logging");
  });
  const item = await hub.item(await widget.report(page.locator("#pay"), "Hostile page"));
  expect(item.console).toEqual(["[log] still logging"]);
  expect(item.extra.journey).toMatchObject([{ route: "/" }, { route: "/cart" }]);
});
