// Finds the programs that the tests run, and fails by name when one is missing.
import { existsSync } from "node:fs";
import path from "node:path";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = CHROMIUM_NAMES.flatMap((name) => folders.map((dir) => path.join(dir, name)));
  const browser = process.env.LOOPBACK_BROWSER ?? onPath.find((file) => existsSync(file));
  if (!browser) throw new Error("Chromium is not on PATH. Install it, or set LOOPBACK_BROWSER.");
  return browser;
}

export function findLoopback(): string {
  const debugBuild = path.join(import.meta.dirname, "../../../target/debug/loopback");
  const binary = path.resolve(process.env.LOOPBACK_BIN ?? debugBuild);
  if (!existsSync(binary)) {
    throw new Error(`${binary} does not exist. Run \`cargo build\`, or set LOOPBACK_BIN.`);
  }
  return binary;
}
