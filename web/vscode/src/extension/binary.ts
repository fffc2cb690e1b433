// Finds a `loopback` that can serve the inbox.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

export interface Binary {
  kind: "usable";
  path: string;
  version: string;
}

export type NoBinary =
  | { kind: "missing" }
  | { kind: "wrong-setting"; path: string }
  | { kind: "too-old"; path: string; version: string };

const NAME = process.platform === "win32" ? "loopback.exe" : "loopback";
const PATIENCE_MS = 15_000;

/** A configured path is the only one tried, so that a mistake in it does not go unseen. */
export async function findBinary(configured: string): Promise<Binary | NoBinary> {
  if (configured) {
    const file = configured.replace(/^~(?=[/\\])/, homedir);
    return (
      (path.isAbsolute(file) && (await examine(file))) || { kind: "wrong-setting", path: file }
    );
  }
  let tooOld: NoBinary | undefined;
  for (const folder of folders()) {
    const found = await examine(path.join(folder, NAME));
    if (found?.kind === "usable") return found;
    tooOld ??= found;
  }
  return tooOld ?? { kind: "missing" };
}

function folders(): Set<string> {
  // An editor started from a desktop often lacks these on its PATH.
  const usual = [".cargo/bin", ".local/bin"].map((folder) => path.join(homedir(), folder));
  // A relative entry could name a program of the repo that is open.
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((dir) => path.isAbsolute(dir));
  return new Set([...onPath, ...usual]);
}

async function examine(file: string): Promise<Binary | NoBinary | undefined> {
  const version = (await output(file, ["--version"]))?.match(/^loopback (\S+)/)?.[1];
  if (!version) return undefined;
  const canServe = (await output(file, ["ask", "serve", "--help"])) !== undefined;
  return { kind: canServe ? "usable" : "too-old", path: file, version };
}

async function output(file: string, args: string[]): Promise<string | undefined> {
  try {
    return (await promisify(execFile)(file, args, { timeout: PATIENCE_MS })).stdout;
  } catch {
    return undefined;
  }
}
