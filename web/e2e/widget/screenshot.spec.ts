import type { Locator, Page } from "@playwright/test";
import { expect, PAY_BUTTON, test as base } from "./support/fixtures.ts";
import { difference, extentOf, type Pixels, pixelsOf } from "./support/pixels.ts";
import { serveShowcaseFiles, SHOWCASE } from "./support/showcase.ts";

const MARK = [0xf0, 0x14, 0x7a];
/** Room for the mark, and for edges that round to the next pixel. */
const MOST_DIFFERENCE = 0.02;
const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

const test = base.extend<{ pictureOf: (target: Locator) => Promise<Pixels> }>({
  /** Files a report, and gives the picture that the agent is shown. */
  pictureOf: ({ agent, page, widget }, use) =>
    use(async (target) => {
      await widget.pick(target);
      await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
      await widget.title.fill("Look here");
      const id = await widget.send();
      const told = await agent.client.callTool({
        name: "loopback_get_feedback",
        arguments: { id },
      });
      const image = (told.content as { type: string; data: string }[]).find(
        ({ type }) => type === "image",
      );
      return pixelsOf(Buffer.from(image!.data, "base64"), page);
    }),
});

// No larger than a picture's least size, so that it shows the whole viewport.
test.use({ viewport: { width: 960, height: 600 } });

async function photograph(page: Page): Promise<Pixels> {
  return pixelsOf(
    await page.screenshot({ style: "loopback-widget { opacity: 0 !important }" }),
    page,
  );
}

function centreOf(box: { x: number; y: number; width: number; height: number } | null | undefined) {
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

async function expectMarkOn(picture: Pixels, target: Locator): Promise<void> {
  const [x, y] = centreOf(await target.boundingBox())!;
  expect(centreOf(extentOf(picture, MARK))).toEqual([
    expect.closeTo(x!, -0.5),
    expect.closeTo(y!, -0.5),
  ]);
}

test("it shows a scrolled page as the browser does, and disturbs nothing", async ({
  app,
  open,
  page,
  pictureOf,
}) => {
  await serveShowcaseFiles(app);
  await open(SHOWCASE);
  const real = await photograph(page);
  const disturbances = await page.evaluateHandle(() => {
    const seen: string[] = [];
    const changes = { subtree: true, childList: true, attributes: true };
    new MutationObserver(([change]) => seen.push(change!.type)).observe(document.body, changes);
    const fetch = window.fetch.bind(window);
    window.fetch = (...args) => (seen.push("fetch"), fetch(...args));
    return seen;
  });

  const picture = await pictureOf(page.locator("#add"));
  expect(difference(picture, real)).toBeLessThan(MOST_DIFFERENCE);
  await expectMarkOn(picture, page.locator("#add"));
  // The custom element's constructor would change an attribute of the body.
  expect(await disturbances.jsonValue()).toEqual([]);
});

test("it shows a modal dialog above its backdrop, on a dark page", async ({
  app,
  open,
  page,
  pictureOf,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await serveShowcaseFiles(app);
  await open(SHOWCASE);
  await page.locator("main dialog").evaluate((dialog: HTMLDialogElement) => dialog.showModal());
  const real = await photograph(page);

  const picture = await pictureOf(page.locator("#remove"));
  expect(difference(picture, real)).toBeLessThan(MOST_DIFFERENCE);
  await expectMarkOn(picture, page.locator("#remove"));
});

test("no pixel depends on a secret", async ({ open, page, pictureOf }) => {
  const pictureWith = async (secret: string, greeting: string) => {
    const token = secret.repeat(4);
    await open(`<style>
        body, select { font: 14px monospace }
        [data-loopback-mask], [data-loopback-mask] * { color: red; border-color: red }
        [data-loopback-mask] { border: 0 }
        [data-note]::after { content: attr(data-note) }
      </style>
      ${PAY_BUTTON}<input value="${greeting}">
      <input type="password" value="${secret.slice(Number(secret[0]))}">
      <input type="password" id="shown"><input type="hidden" value="${secret}">
      <input autocomplete="cc-number" value="${secret}">
      <select autocomplete="cc-exp-month"><option>${secret}</select>
      <p>Account <span data-loopback-mask data-note="${secret}">${secret}</span></p>
      <div data-loopback-mask><b>${secret}</b><div style="position: fixed; top: 0">${secret}</div></div>
      <div data-loopback-mask style="display: contents">${secret}</div>
      <p>Authorization: Bearer ${token}</p>
      <p>/reset?token=<b>${secret}</b><i>${secret}</i></p>
      <p data-note="api_key=${token}"></p>
      <textarea cols="60">https://shop.test/?access_token=${token}</textarea>
      <svg height="30"><text y="20">password=<tspan>${secret}</tspan></text></svg>
      <svg height="30"><defs data-loopback-mask><text id="code" y="20">${secret}</text></defs>
        <use href="#code"/></svg>
      <iframe srcdoc="<input autocomplete=cc-csc value=${secret}><p>token=${token}"></iframe>
      <div id="host">${secret}</div>
      <script>
        host.attachShadow({ mode: "open" }).innerHTML = "<p data-loopback-mask><slot></slot></p>";
      </script>`);
    await page.locator("#shown").fill(`pw-${secret}`);
    await page.locator("#shown").evaluate((field: HTMLInputElement) => {
      field.type = "text";
      field.blur();
    });
    return pictureOf(page.locator("#pay"));
  };

  const first = await pictureWith("1a7Kq93Z", "Hello");
  expect(extentOf(first, RED)).toBeUndefined();
  expect(first.bytes.equals((await pictureWith("4Wm28xB5", "Hello")).bytes)).toBe(true);
  expect(first.bytes.equals((await pictureWith("1a7Kq93Z", "Howdy")).bytes)).toBe(false);
});

test("the mark is on its element inside a scaled frame", async ({ open, page, pictureOf }) => {
  await open(`<iframe width="800" height="600" style="transform: scale(0.5); transform-origin: 0 0"
    srcdoc="<button style='margin: 300px 400px; width: 200px; height: 80px'>Pay</button>"></iframe>`);
  const target = page.frameLocator("iframe").getByRole("button");
  await expectMarkOn(await pictureOf(target), target);
});

test("on a huge page it frames the element, and styles only what is in sight", async ({
  open,
  page,
  pictureOf,
}) => {
  const rows = '<div class="row">Order <b>open</b></div>'.repeat(5000);
  await page.setViewportSize({ width: 1440, height: 900 });
  // Hidden from roles, which Playwright would take long to work out.
  await open(`<style>.row { height: 24px } #odd { width: 80px; height: 24px; background: blue }</style>
    <div aria-hidden="true">${rows}<div id="odd"></div>${rows}</div>`);
  await page.locator("#odd").evaluate((row) => row.scrollIntoView({ block: "center" }));
  const styled = await page.evaluateHandle(() => {
    const elements = new Set<Element>();
    const original = window.getComputedStyle.bind(window);
    window.getComputedStyle = (element, pseudo) => (
      elements.add(element),
      original(element, pseudo)
    );
    return elements;
  });

  const picture = await pictureOf(page.locator("#odd"));
  expect(picture).toMatchObject({ width: 960, height: 600 });
  expect(extentOf(picture, BLUE)).toMatchObject({ y: 288, width: 80, height: 24 });
  expect(await styled.evaluate((elements) => elements.size)).toBeLessThan(500);
});

test("it works under a strict policy that allows data: images, and is left out without", async ({
  app,
  hub,
  open,
  page,
  pictureOf,
  widget,
}) => {
  app.answer("/shop.css", 200, "p { height: 40px; background: blue }", {
    "Content-Type": "text/css",
  });
  const openWith = (images: string) => {
    const policy = `default-src 'none'; script-src ${hub.url}; style-src 'self'; img-src ${images};
      connect-src ${hub.url} ${hub.url.replace("http", "ws")};
      require-trusted-types-for 'script'; trusted-types 'none'`.replaceAll("\n", "");
    const body = `<link rel="stylesheet" href="/shop.css"><p></p>${PAY_BUTTON}`;
    return open(body, { headers: { "Content-Security-Policy": policy } });
  };
  const complaints: string[] = [];
  page.on("console", (line) => line.type() === "error" && complaints.push(line.text()));

  await openWith("'self' data:");
  expect(extentOf(await pictureOf(page.locator("#pay")), BLUE)).toMatchObject({ height: 40 });
  expect(complaints).toEqual([]);

  await openWith("'self'");
  await widget.pick(page.locator("#pay"));
  await expect(widget.form.getByRole("button", { name: "Remove screenshot" })).toBeHidden();
  await widget.title.fill("No picture");
  expect(await hub.item(await widget.send())).toMatchObject({ attachments: [], console: [] });
});

test("a report does not wait for a screenshot whose code never arrives", async ({
  hub,
  open,
  page,
  widget,
}) => {
  await page.route("**/widget.screenshot.js*", () => undefined);
  await open();
  const id = await widget.report(page.locator("#pay"), "Still filed");
  expect(await hub.item(id)).toMatchObject({ title: "Still filed", attachments: [] });
});
