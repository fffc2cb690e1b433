// What the tests of the queue's rows share.
import type { Item, Report } from "@loopback/api";
import type { Locator, Page } from "@playwright/test";
import type { Hub } from "../support/hub.ts";
import { rows } from "./fixtures.ts";

/** Files "Row 1" to "Row N" so that the queue lists them in that order. */
export async function fileInOrder(hub: Hub, count: number, report: Partial<Report> = {}) {
  const items: Item[] = [];
  for (let number = count; number > 0; number--) {
    // Two reports of the same millisecond would be listed in either order.
    while (items[0] && Date.now() <= Date.parse(items[0].created_at)) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    items.unshift(await hub.file({ ...report, title: `Row ${number}` }));
  }
  return items;
}

export function row(page: Page, title: string): Locator {
  return rows(page).filter({ has: page.getByRole("link", { name: title, exact: true }) });
}

/** The title of the row that keys act on. */
export function cursor(page: Page): Locator {
  return rows(page).and(page.locator("[aria-current]")).locator('a[href^="/queue/"]');
}

export function notifications(page: Page): Locator {
  return page.getByRole("region", { name: "Notifications" });
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export async function choose(page: Page, option: string): Promise<void> {
  await page.getByRole("dialog").getByRole("option", { name: option }).click();
}
