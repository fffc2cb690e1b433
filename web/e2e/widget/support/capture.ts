import type { Item } from "@loopback/api";
import type { Locator } from "@playwright/test";
import type { Evidence } from "../../../widget/src/evidence/index.ts";
import { test as base } from "./fixtures.ts";

export type Captured = Omit<Item, "extra"> & Pick<Evidence, "extra">;

interface Fixtures {
  /** Files a report, on the heading unless told otherwise, and gives it as the hub stored it. */
  capture: (target?: Locator) => Promise<Captured>;
  /** Serves one more page with the widget on it. */
  serve: (path: string, body: string, status?: number) => void;
}

export const test = base.extend<Fixtures>({
  capture: ({ page, widget, hub }, use) =>
    use(async (target = page.locator("h1")) => {
      return (await hub.item(await widget.report(target, "Captured"))) as Captured;
    }),
  serve: ({ app, tag }, use) =>
    use((path, body, status = 200) => {
      const html = `<!doctype html><title>Shop</title>${tag}<h1>Shop</h1>${body}`;
      app.answer(path, status, html, { "Content-Type": "text/html; charset=utf-8" });
    }),
});

export { expect } from "./fixtures.ts";
