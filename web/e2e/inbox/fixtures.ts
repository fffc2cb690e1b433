// What every inbox test shares: agents that ask, and a watch on what the page requests.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { Ask } from "../../dashboard/src/inbox/ask.ts";
import { Agent, type AgentOptions } from "../support/agent.ts";
import { expect, test as base } from "../support/fixtures.ts";
import type { Hub } from "../support/hub.ts";
import type { Environment } from "../support/process.ts";

interface Fixtures {
  /** The agents' working folder. */
  folder: string;
  /** Starts an agent with the dialogs and the checkpoint. It opens no browser. */
  connect: (env?: Environment, options?: AgentOptions) => Promise<Agent>;
  /** An agent on a store that has a hub. */
  asker: Agent;
  /** A stand-in for the browser's launcher, and the URLs that it was given. */
  launcher: { env: Environment; opened: () => Promise<string[]> };
}

export const test = base.extend<Fixtures>({
  folder: async ({ scratch }, use) => {
    const folder = path.join(scratch, "shop");
    await mkdir(folder);
    await use(folder);
  },
  connect: async ({ db, folder }, use) => {
    const agents: Agent[] = [];
    await use(async (env, options) => {
      const args = ["mcp", "--tools", "ask,checkpoint"];
      const defaults = { args, cwd: folder, onLog: () => undefined };
      const agent = await Agent.connect(
        db,
        { HITL_NO_LAUNCH: "1", ...env },
        { ...defaults, ...options },
      );
      agents.push(agent);
      return agent;
    });
    await Promise.all(agents.map((agent) => agent.close()));
  },
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Naming the hub starts it first.
  asker: async ({ hub, connect }, use) => use(await connect()),
  launcher: async ({ scratch }, use) => {
    const log = path.join(scratch, "opened.txt");
    const script = path.join(scratch, "launcher");
    await writeFile(log, "");
    await writeFile(script, `#!/bin/sh\necho "$1" >> '${log}'\n`, { mode: 0o755 });
    await use({
      env: { BROWSER: script, HITL_NO_LAUNCH: "0" },
      opened: async () => (await readFile(log, "utf8")).split("\n").filter(Boolean),
    });
  },
  context: async ({ context }, use) => {
    const faults: string[] = [];
    const watch = (page: Page, url: string) => {
      const { host } = new URL(url.replace(/^blob:/, ""));
      const isOwn = url.startsWith("data:") || host === new URL(page.url()).host;
      if (!isOwn) faults.push(`${page.url()} requested ${url}`);
    };
    context.on("page", (page) => {
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("websocket", (socket) => watch(page, socket.url()));
      page.on("request", (request) => {
        const isGoto = request.isNavigationRequest() && request.frame() === page.mainFrame();
        if (!isGoto && !page.url().includes(FOREIGN_HOST)) watch(page, request.url());
      });
    });
    // A request that the policy stops never reaches the listeners above.
    await context.exposeFunction("reportViolation", (text: string) => faults.push(text));
    await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
      reportViolation(event.violatedDirective + " blocked " + event.blockedURI))`);
    await use(context);
    expect(faults, "requests beyond the hub, uncaught errors and CSP violations").toEqual([]);
  },
});

export { expect };
export { button, PHONE } from "../dashboard/fixtures.ts";

export const FOREIGN_HOST = "foreign.test";

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

/** Calls a dialog's tool. The test may end with the call still waiting. */
export function ask<T = Record<string, unknown>>(
  agent: Agent,
  tool: string,
  args: object,
): Promise<T> {
  const result = agent.call<T>(tool, { ...args });
  result.catch(() => undefined);
  return result;
}

export async function pending(hub: Hub): Promise<Ask[]> {
  return (await hub.json<{ items: Ask[] }>("/api/asks?state=pending")).items;
}

/** Opens the inbox, and waits until the hub knows that a tab is open. */
export async function openInbox(page: Page, url: string): Promise<void> {
  const greeted = new Promise((resolve) =>
    page.on("websocket", (socket) => {
      if (socket.url().endsWith("tab=1")) socket.on("framereceived", resolve);
    }),
  );
  await page.goto(url);
  await greeted;
}

/** Waits until a question is shown and takes keys. */
export async function shown(page: Page, title: string): Promise<void> {
  await expect(page.getByRole("form", { name: title }).locator("[type=submit]")).toBeEnabled();
}

export function box(page: Page): Locator {
  return page.getByLabel("Your answer");
}

export function row(page: Page, list: "To answer" | "History", title: string): Locator {
  return page.getByRole("list", { name: list }).getByRole("button", { name: title });
}

export function chips(page: Page): Locator {
  return page.getByRole("list", { name: "Attachments" }).getByRole("listitem");
}

/** Pastes through the browser's own clipboard, as after taking a screenshot. */
export async function pasteImage(page: Page): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(64, 48);
    canvas.getContext("2d")!.fillRect(8, 8, 40, 24);
    await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
  });
  await page.keyboard.press("ControlOrMeta+v");
}
