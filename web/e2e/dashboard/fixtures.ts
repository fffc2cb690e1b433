// What every dashboard test shares: the hub as the base URL, and a watch for faults in the page.
import type { Item } from "@loopback/api";
import type { Locator, Page } from "@playwright/test";
import { expect, test as base } from "../support/fixtures.ts";
import type { Hub } from "../support/hub.ts";

export const test = base.extend({
  baseURL: ({ hub }, use) => use(hub.url),
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.exposeFunction("reportViolation", (text: string) => faults.push(text));
    await page.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
      reportViolation(event.violatedDirective + " blocked " + event.blockedURI))`);
    await use(page);
    expect(faults, "uncaught errors and CSP violations").toEqual([]);
  },
});

export { expect };

export const STAGING = "https://staging.example";

/** Opens a page and waits for its socket, so that what follows can arrive only by push. */
export async function openLive(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await expect(connection(page)).toHaveText("Live");
}

export function connection(page: Page): Locator {
  return page.getByRole("status", { name: "Connection" });
}

export function rows(page: Page): Locator {
  return page.getByRole("list", { name: "Items" }).getByRole("listitem");
}

export function titles(page: Page): Locator {
  return rows(page).locator('a[href^="/queue/"]');
}

export function section(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function select(page: Page, name: string): Locator {
  return page.getByRole("combobox", { name, exact: true });
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export async function setStatus(hub: Hub, item: Item, status: Item["status"]): Promise<void> {
  await hub.json(`/queue/${item.id}/status`, { method: "POST", body: JSON.stringify({ status }) });
}

interface Upload {
  name: string;
  mime: string;
  body: string | Buffer;
}

export async function attach(hub: Hub, item: Item, { name, mime, body }: Upload): Promise<void> {
  await hub.json(`/feedback/${item.id}/attachments?${new URLSearchParams({ name })}`, {
    method: "POST",
    headers: { "Content-Type": mime },
    body: typeof body === "string" ? body : new Uint8Array(body),
  });
}

export function dialog(page: Page, name: string): Locator {
  return page.getByRole("dialog", { name, exact: true });
}

export function toasts(page: Page): Locator {
  return section(page, "Notifications");
}

export const PHONE = { viewport: { width: 375, height: 812 }, hasTouch: true, isMobile: true };
