// Sentry's real SDKs. Each is given the test's hub, and nothing else of the environment.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import type { Item, ItemPage } from "@loopback/api";
import { expect } from "@playwright/test";
import { build } from "vite";
import type { Hub } from "../support/hub.ts";
import type { Environment } from "../support/process.ts";

const PYTHON_PACKAGES = path.join(import.meta.dirname, "../../../target/tools/python");

export function dsnOf(hub: Hub): string {
  return `${hub.url.replace("//", "//loopback@")}/sentry/shop/1`;
}

export function program(name: string): string {
  return path.join(import.meta.dirname, name);
}

export async function runNode(name: string, env: Environment): Promise<void> {
  await promisify(execFile)(process.execPath, [program(name)], { env });
}

export async function runPython(name: string, env: Environment): Promise<void> {
  if (!existsSync(path.join(PYTHON_PACKAGES, "sentry_sdk"))) {
    throw new Error(`sentry-sdk is not in ${PYTHON_PACKAGES}. \`cargo xtask test\` installs it.`);
  }
  await promisify(execFile)("python3", [program(name)], {
    env: { PATH: process.env.PATH, PYTHONPATH: PYTHON_PACKAGES, ...env },
  });
}

/** A script that gives a page `Sentry`. */
export async function bundleBrowserSdk(): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      minify: false,
      lib: { entry: program("browser-sdk.ts"), name: "Sentry", formats: ["iife"] },
    },
  });
  const [bundle] = [built].flat();
  if (!bundle || !("output" in bundle)) throw new Error("Vite built nothing.");
  return bundle.output[0].code;
}

/** The items from Sentry, whole, once there are this many. */
export async function reported(hub: Hub, count: number): Promise<Item[]> {
  const list = async () => (await hub.json<ItemPage>("/feedback?source=sentry")).items;
  await expect.poll(list).toHaveLength(count);
  return Promise.all((await list()).map(({ id }) => hub.item(id)));
}
