import { expect, test as base } from "../../support/fixtures.ts";
import { App } from "./app.ts";
import { Widget } from "./widget.ts";

interface PageOptions {
  /** Replaces the widget's usual tag. */
  head?: string;
  headers?: Record<string, string>;
  /** A name under `.test` makes the page foreign to the hub. */
  host?: string;
}

interface Fixtures {
  app: App;
  widget: Widget;
  /** The widget's tag for the project `shop`. */
  tag: string;
  /** Serves a page with this body and the widget, and opens it. */
  open: (body?: string, options?: PageOptions) => Promise<void>;
  /** What the page threw. Any that a test leaves here fails it. */
  pageErrors: Error[];
}

export const PAY_BUTTON = '<button id="pay">Pay</button>';
/** The fields that put a filed item's pin on that button. */
export const ON_PAY = { route: "/", dom_selector: "#pay" };

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  app: async ({}, use) => {
    const app = await App.start();
    await use(app);
    await app.stop();
  },
  widget: ({ page }, use) => use(new Widget(page)),
  tag: ({ hub }, use) => use(`<script src="${hub.url}/widget.js" data-project="shop"></script>`),
  open: ({ app, page, tag }, use) =>
    use(async (body = PAY_BUTTON, { head = tag, headers, host = "127.0.0.1" } = {}) => {
      const html = `<!doctype html><html lang="en"><head><title>Shop</title>${head}</head>
        <body><main><h1>Shop</h1>${body}</main></body></html>`;
      app.answer("/", 200, html, { "Content-Type": "text/html; charset=utf-8", ...headers });
      await page.goto(app.url.replace("127.0.0.1", host));
    }),
  pageErrors: [
    async ({ context }, use) => {
      const errors: Error[] = [];
      context.on("weberror", (webError) => errors.push(webError.error()));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
