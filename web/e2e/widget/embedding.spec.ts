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

test("the first load is one file, and the form arrives with the first press", async ({
  open,
  page,
  widget,
  hub,
}) => {
  const scripts: string[] = [];
  page.on("requestfinished", (request) => {
    if (request.resourceType() === "script") scripts.push(new URL(request.url()).pathname);
  });
  await hub.file({ title: "Already there", ...ON_PAY });
  await open();
  await expect(widget.pin("Already there")).toBeVisible();
  expect(scripts).toEqual(["/widget.js"]);

  await page.locator("h1").click();
  await expect.poll(() => scripts).toEqual(["/widget.js", "/widget.ui.js"]);
  await hub.stop();
  await widget.pick(page.locator("#pay"));
});

test("a form that cannot be had says why, and is tried again", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await open();
  await hub.stop();
  await widget.launcher.click();
  await expect(widget.toasts).toContainText(`Start the hub at ${hub.url}`);
  await hub.restart();
  await widget.report(page.locator("#pay"), "After all");

  await page.route("**/widget.ui.js*", (route) =>
    route.fulfill({
      contentType: "text/javascript",
      headers: { "Access-Control-Allow-Origin": "*" },
      body: "export const CORE_REVISION = 0",
    }),
  );
  await page.reload();
  await widget.launcher.click();
  await expect(widget.toasts).toContainText("does not match the hub");
});

for (const files of [["full.js"], ["js", "ui.js", "source.js", "screenshot.js"]]) {
  test(`a copy of widget.${files.join(", ")} needs no script from the hub`, async ({
    open,
    page,
    widget,
    hub,
    app,
  }) => {
    for (const file of files) {
      const copy = await (await fetch(`${hub.url}/widget.${file}`)).text();
      app.answer(`/vendor/widget.${file}`, 200, copy, { "Content-Type": "text/javascript" });
    }
    const policy = "script-src 'self'; style-src 'none'; require-trusted-types-for 'script'";
    await open(PAY_BUTTON, {
      head: `<script src="/vendor/widget.${files[0]}" data-project="shop" data-endpoint="${hub.url}"></script>`,
      headers: { "Content-Security-Policy": policy },
    });
    await widget.pick(page.locator("#pay"));
    await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
    await widget.title.fill("From a copy");
    await widget.send();
    await widget.expectColour("From a copy", "amber");
  });
}

test("a nonce on the tag covers the files that load later", async ({ open, page, widget, tag }) => {
  await open(PAY_BUTTON, {
    head: tag.replace("<script", '<script nonce="c2hvcA"'),
    headers: { "Content-Security-Policy": "script-src 'nonce-c2hvcA'" },
  });
  await widget.report(page.locator("#pay"), "With a nonce");
  await expect(widget.pin("With a nonce")).toBeVisible();
});

test("a tag with no project says what it lacks", async ({ open, page, hub }) => {
  const warning = page.waitForEvent("console");
  await open(PAY_BUTTON, { head: `<script src="${hub.url}/widget.js"></script>` });
  expect((await warning).text()).toContain("data-project");
  await expect(page.locator("loopback-widget")).toHaveCount(0);
});

test("a strict CSP with Trusted Types is never violated", async ({ open, page, widget, hub }) => {
  const socket = hub.url.replace("http", "ws");
  const policy = `default-src 'none'; img-src 'self' data:; script-src ${hub.url}; connect-src ${hub.url} ${socket}; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'`;
  await page.addInitScript(`violations = [];
    addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective), true)`);
  await open(PAY_BUTTON, { headers: { "Content-Security-Policy": policy } });
  await widget.pick(page.locator("#pay"));
  await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
  await widget.title.fill("Under a CSP");
  await widget.send();
  await widget.pin("Under a CSP").click();
  await expect(widget.card("Under a CSP")).toHaveCSS("position", "fixed");
  await page.keyboard.press("Escape");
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
    for (const area of ["sessionStorage", "localStorage"]) {
      Object.defineProperty(window, area, { get() { throw new Error("denied") } });
    }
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
