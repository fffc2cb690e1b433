// Runs the real binary, shut off from the developer's own store and settings.
import { execFile, spawn } from "node:child_process";
import { promisify } from "node:util";
import { findLoopback } from "./programs.ts";

export type Environment = Record<string, string>;

export interface Running {
  /** What the process had printed, on both streams, when it became ready. */
  output: string;
  /** Signals this one process and waits until it has gone. */
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

/** Starts a server and waits until its output matches `ready`. */
export function startLoopback(args: string[], ready: RegExp, env?: Environment): Promise<Running> {
  const child = spawn(findLoopback(), args, {
    env: isolatedEnvironment(env),
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = new Promise((resolve) => child.once("close", resolve));
  const stop = async (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    await closed;
  };

  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (ready.test(output)) resolve({ output, stop });
      });
    }
    child.once("error", reject);
    void closed.then(() => reject(new Error(`loopback ${args.join(" ")} exited:\n${output}`)));
  });
}

/** Runs a command to its end and gives its stdout. A failure throws. */
export async function runLoopback(args: string[], env?: Environment): Promise<string> {
  const run = promisify(execFile);
  return (await run(findLoopback(), args, { env: isolatedEnvironment(env) })).stdout;
}

export function isolatedEnvironment(overrides: Environment = {}): Environment {
  const inherited = ["LOOPBACK_DEV_ASSETS", "RUST_BACKTRACE", "SystemRoot", "TMPDIR"];
  const environment: Environment = {};
  for (const name of inherited) {
    const value = process.env[name];
    if (value !== undefined) environment[name] = value;
  }
  return { ...environment, ...overrides };
}
