// Runs the real binary, shut off from the developer's own store and settings.
import { execFile, spawn } from "node:child_process";
import { findChromium, findLoopback } from "./programs.ts";

export type Environment = Record<string, string>;

export interface Running {
  /** What the process had printed, on both streams, when it became ready. */
  output: string;
  /** All that it has printed by now. */
  printed: () => string;
  /** Signals this one process and waits until it has gone. */
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

/** Starts a server and waits until its output matches `ready`. */
export function startLoopback(
  args: string[],
  ready: RegExp,
  env?: Environment,
  cwd?: string,
): Promise<Running> {
  const child = spawn(findLoopback(), args, {
    env: isolatedEnvironment(env),
    cwd,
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
        if (ready.test(output)) resolve({ output, printed: () => output, stop });
      });
    }
    child.once("error", reject);
    void closed.then(() => reject(new Error(`loopback ${args.join(" ")} exited:\n${output}`)));
  });
}

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a command to its end, whatever its exit code. */
export function runLoopback(
  args: string[],
  env?: Environment,
  cwd?: string,
  stdin?: string,
): Promise<Ended> {
  return new Promise((resolve) => {
    const options = { env: isolatedEnvironment(env), cwd };
    const child = execFile(findLoopback(), args, options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    if (stdin !== undefined) child.stdin?.end(stdin);
  });
}

/** What lets the binary start a browser. Its launcher may be a script that needs system tools. */
export function browserEnvironment(): Environment {
  return { LOOPBACK_BROWSER: findChromium(), PATH: "/usr/bin:/bin" };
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
