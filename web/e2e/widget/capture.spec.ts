import { once } from "node:events";
import type { ServerResponse } from "node:http";
import type { Item } from "@loopback/api";
import { expect, PAY_BUTTON, test as base } from "./support/fixtures.ts";

type Captured = Item & {
  extra: { failed_responses: { url: string; method: string; status: number; body: string }[] };
};

const test = base.extend<{ capture: (selector?: string) => Promise<Captured> }>({
  /** Files a report and gives it as the hub stored it. */
  capture: ({ page, widget, hub }, use) =>
    use(async (selector = "#pay") => {
      return (await hub.item(await widget.report(page.locator(selector), "Captured"))) as Captured;
    }),
});

const FAILURE = '{"error":"out of stock"}';

test("failures are captured from every way of asking, and the app still gets the body", async ({
  open,
  page,
  app,
  capture,
}) => {
  app.answer("/fail", 500, FAILURE);
  await open();
  const bodies = await page.evaluate(async () => {
    const viaXhr = (responseType: XMLHttpRequestResponseType) =>
      new Promise((resolve) => {
        const xhr = Object.assign(new XMLHttpRequest(), { responseType, onloadend: resolve });
        xhr.open("delete", `/fail?${responseType}`);
        xhr.send();
      });
    const responses = [
      await fetch("/fail?string"),
      await fetch(new URL("/fail?url", location.href), { method: "post" }),
      await fetch(new Request("/fail?request", { method: "PUT", body: "1" })),
    ];
    for (const type of ["text", "json", "blob", "arraybuffer"] as const) await viaXhr(type);
    return Promise.all(responses.map((response) => response.text()));
  });
  expect(bodies).toEqual([FAILURE, FAILURE, FAILURE]);

  const asked = [
    "GET string",
    "POST url",
    "PUT request",
    "DELETE text",
    "DELETE json",
    "DELETE blob",
    "DELETE arraybuffer",
  ];
  expect((await capture()).extra.failed_responses).toEqual(
    asked
      .map((line) => line.split(" "))
      .map(([method, way]) => ({
        method,
        url: `${app.url}/fail?${way}`,
        status: 500,
        body: FAILURE,
      })),
  );
});

test("an XHR that retries from its own handler keeps its failure", async ({
  open,
  page,
  app,
  capture,
}) => {
  app.answer("/fail", 500, FAILURE);
  app.answer("/ok", 200, "fine");
  await open();
  await page.evaluate(
    () =>
      new Promise<void>((resolve) => {
        const xhr = new XMLHttpRequest();
        const get = (url: string) => {
          xhr.open("GET", url);
          xhr.send();
        };
        xhr.onload = () => (xhr.status === 200 ? resolve() : get("/ok"));
        get("/fail");
      }),
  );
  expect((await capture()).network).toMatchObject([
    { url: `${app.url}/fail`, status: 500 },
    { url: `${app.url}/ok`, status: 200 },
  ]);
});

test("a dropped connection and a time-out are failures, and an abort is not", async ({
  open,
  page,
  app,
  capture,
}) => {
  app.route("/drop", (request) => request.socket.destroy());
  app.route("/hang", (request) => request.resume());
  await open();
  await page.evaluate(async () => {
    const controller = new AbortController();
    const aborted = fetch("/hang?aborted", { signal: controller.signal });
    controller.abort("left the screen");
    await Promise.allSettled([aborted, fetch("/drop")]);
    await Promise.allSettled([fetch("/hang?slow", { signal: AbortSignal.timeout(1) })]);
    const xhr = new XMLHttpRequest();
    xhr.open("GET", "/hang?xhr");
    xhr.send();
    xhr.abort();
  });
  expect((await capture()).extra.failed_responses).toMatchObject([
    { url: `${app.url}/drop`, status: 0, body: "TypeError: Failed to fetch" },
    { url: `${app.url}/hang?slow`, status: 0 },
  ]);
});

for (const status of [200, 500]) {
  test(`an endless ${status} stream reaches the app, which can still close it`, async ({
    open,
    page,
    app,
    capture,
  }) => {
    const streaming = new Promise<ServerResponse>((resolve) =>
      app.route("/stream", (_, response) => {
        response
          .writeHead(status, { "Content-Type": "text/event-stream" })
          .write("x".repeat(10_000));
        resolve(response);
      }),
    );
    const closed = streaming.then((response) => once(response, "close"));
    await open();
    await page.evaluate(async () => {
      const reader = (await fetch("/stream")).body!.getReader();
      for (let read = 0; read < 10_000;) read += (await reader.read()).value!.length;
      // This settles only when no copy of the stream is left open.
      await reader.cancel();
    });
    await closed;

    const bodies = (await capture()).extra.failed_responses.map(({ body }) => body);
    expect(bodies).toEqual(status === 200 ? [] : [`${"x".repeat(2047)}…`]);
  });
}

test("noise cannot push out a failure or an error", async ({ open, page, app, capture }) => {
  app.answer("/fail", 500, FAILURE);
  app.answer("/poll", 200, "fine");
  await open();
  await page.evaluate(async () => {
    await fetch("/fail");
    console.error("the one that matters");
    for (let n = 1; n <= 40; n++) console.log("poll %d", n, (await fetch(`/poll?${n}`)).status);
  });
  const item = await capture();
  expect(item.console).toHaveLength(16);
  expect([item.console[0], item.console[15]]).toEqual([
    "[error] the one that matters",
    "[log] poll 40 200",
  ]);
  expect(item.network.map(({ status }) => status)).toEqual([500, ...Array<number>(15).fill(200)]);
  expect(item.extra.failed_responses).toMatchObject([{ body: FAILURE }]);
});

test("errors and rejections are captured, and still reach the app", async ({
  open,
  app,
  capture,
  pageErrors,
}) => {
  app.route("/drop", (request) => request.socket.destroy());
  await open(`${PAY_BUTTON}
    <script>throw new Error("no cart", { cause: new RangeError("row 3") })</script>
    <script>Promise.reject({ code: 42 }); fetch("/drop")</script>`);
  await expect.poll(() => pageErrors.length).toBe(3);
  pageErrors.length = 0;

  const [thrown, plain, unheeded] = (await capture()).console;
  expect(thrown).toMatch(
    /^\[error\] Uncaught Error: no cart\n +at [^]*Caused by: RangeError: row 3/,
  );
  expect(plain).toBe('[error] Unhandled rejection: {"code": 42}');
  expect(unheeded).toContain("Unhandled rejection: TypeError: Failed to fetch");
});

test("the widget's own requests are left out", async ({ open, capture }) => {
  await open();
  await capture();
  expect(await capture()).toMatchObject({ network: [], console: [] });
});

test("context comes from the nearest carrier, as JSON or raw", async ({ open, capture }) => {
  await open(`<div data-loopback-context="run 7">
    <p id="outer">Outer</p><div data-loopback-context='{"run_id":"r8"}'><p id="inner">Inner</p></div>
  </div>`);
  expect((await capture("#inner")).extra.context).toEqual({ run_id: "r8" });
  expect((await capture("#outer")).extra.context).toEqual({ raw: "run 7" });
  expect((await capture("h1")).extra).not.toHaveProperty("context");
});

test("the journey spans routes and page loads", async ({ open, page, capture }) => {
  await open();
  await page.evaluate(() => history.pushState(null, "", "/cart"));
  await open();
  await page.evaluate(() => (location.hash = "#/pay"));
  expect((await capture()).extra.journey).toMatchObject(
    ["/", "/cart", "/", "/#/pay"].map((route) => ({ route, at: expect.any(String) })),
  );
});

test("a typed password never leaves the page", async ({ open, page, app, widget }) => {
  app.route("/login", (request, response) => request.pipe(response.writeHead(401)));
  await open(`<form id="login" style="padding: 60px">
      <input type="hidden" name="csrf" value="hidden-sesame">
      <input id="pw" type="password" oninput="this.setAttribute('value', this.value); console.log('typed', this.value)">
      <button type="button" onclick="pw.type = 'text'">Show</button>
      <button type="button" onclick="fetch('/login?p=' + encodeURIComponent(pw.value),
        { method: 'POST', body: JSON.stringify({ echo: pw.value }) }).then(() => (pw.value = ''))">Sign in</button>
    </form>`);
  const field = page.locator("#pw");
  for (const attempt of ['my "sesame" & 1', "my other sesame"]) {
    await field.pressSequentially(attempt);
    await page.getByRole("button", { name: "Sign in" }).click();
    await expect(field).toBeEmpty();
    await page.getByRole("button", { name: "Show" }).click();
  }

  const sent = page.waitForRequest("**/ingest");
  await widget.report(page.locator("#login"), "Cannot sign in");
  const body = (await sent).postData();
  expect(body).toContain("/login?p=[masked]");
  expect(body).not.toMatch(/sesa|other/);
});
