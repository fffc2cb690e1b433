import { execFile, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { browserEnvironment, type Ended, type Environment } from "../../e2e/support/process.ts";
import { findLoopback } from "../../e2e/support/programs.ts";

const LOCKED_PACKAGES = path.join(import.meta.dirname, "../node_modules");
const SYSTEM_TOOLS = ["sh", "bash", "git"];

/** A new user's machine: an empty home, an empty repo, and a PATH of a few named programs. */
export class Machine {
  readonly home: string;
  readonly repo: string;
  /** Where the binary keeps its store when nothing names another. */
  readonly store: string;
  /** The files under the home that the test has written, as it left them. */
  readonly homeFiles = new Map<string, string>();
  private readonly environment: { HOME: string; PATH: string; TMPDIR: string };
  private readonly stopping = new AbortController();
  private readonly started: Promise<Ended>[] = [];

  private constructor(folder: string) {
    this.home = path.join(folder, "home");
    this.repo = path.join(folder, "shop");
    this.store = path.join(this.home, ".loopback/loopback.db");
    this.environment = {
      HOME: this.home,
      PATH: path.join(folder, "bin"),
      TMPDIR: path.join(folder, "tmp"),
    };
  }

  static async create(folder: string): Promise<Machine> {
    requireIsolation();
    const machine = new Machine(folder);
    for (const empty of [machine.repo, ...Object.values(machine.environment)]) await mkdir(empty);
    await installPrograms(machine.environment.PATH);
    await machine.run("git", "init", "--quiet");
    return machine;
  }

  /** Runs a program of this machine's PATH in the repo, and gives its stdout. A failure throws. */
  async run(program: string, ...args: string[]): Promise<string> {
    const options = { cwd: this.repo, env: this.environment };
    return (await promisify(execFile)(program, args, options)).stdout;
  }

  /** Runs a script of the locked packages in the repo, to its end. */
  runClient(script: string, args: string[], env: Environment = {}): Promise<Ended> {
    return this.launch("node", [lockedScript(script), ...args], env);
  }

  /** Puts a script of the locked packages on the PATH. */
  async installClient(command: string, script: string): Promise<void> {
    const launcher = `#!/bin/sh\nexec node '${lockedScript(script)}' "$@"\n`;
    await writeFile(path.join(this.environment.PATH, command), launcher, { mode: 0o755 });
  }

  /** Runs a program of this machine's PATH in the repo, to its end, whatever its exit code. */
  launch(program: string, args: string[], env: Environment = {}): Promise<Ended> {
    const child = spawn(program, args, {
      cwd: this.repo,
      env: { ...this.environment, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      // Each client is a launcher with children, so it gets a process group that can be ended whole.
      detached: true,
    });
    const kill = () => process.kill(-child.pid!, "SIGKILL");
    this.stopping.signal.addEventListener("abort", kill);
    child.once("exit", () => this.stopping.signal.removeEventListener("abort", kill));

    const printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => (printed[stream] += text));
    }
    const ended = new Promise<Ended>((resolve, reject) => {
      child.once("error", reject).once("close", (code) => resolve({ code, ...printed }));
    });
    this.started.push(ended);
    return ended;
  }

  /** Rewrites a file under the home. One that does not exist reads as empty. */
  async editHomeFile(name: string, edit: (text: string) => string): Promise<void> {
    const file = path.join(this.home, name);
    await mkdir(path.dirname(file), { recursive: true });
    const text = edit(existsSync(file) ? await readFile(file, "utf8") : "");
    await writeFile(file, text);
    this.homeFiles.set(name, text);
  }

  /** Sets top-level keys of a JSON file under the home, keeping what `init --global` put there. */
  setHomeJson(name: string, keys: object): Promise<void> {
    return this.editHomeFile(name, (text) =>
      JSON.stringify({ ...(JSON.parse(text || "{}") as object), ...keys }),
    );
  }

  /** Ends the clients that still run, and gives what each client printed. */
  stop(): Promise<Ended[]> {
    this.stopping.abort();
    return Promise.all(this.started);
  }
}

function lockedScript(script: string): string {
  const file = path.join(LOCKED_PACKAGES, script);
  if (!existsSync(file)) throw new Error(`${file} is missing. Run \`cargo xtask clients\`.`);
  return file;
}

function requireIsolation(): void {
  const names = Object.keys(networkInterfaces()).join(", ");
  if (names !== "lo") {
    throw new Error(`The clients run only with loopback, not with ${names}. Use \`npm test\`.`);
  }
}

async function installPrograms(bin: string): Promise<void> {
  const { LOOPBACK_BROWSER, PATH } = browserEnvironment();
  await symlink(findLoopback(), path.join(bin, "loopback"));
  await symlink(process.execPath, path.join(bin, "node"));
  for (const name of SYSTEM_TOOLS) await symlink(findSystemTool(name), path.join(bin, name));
  // The browser's launcher may be a script that needs more tools than this PATH has.
  const launcher = `#!/bin/sh\nPATH='${PATH}' exec '${LOOPBACK_BROWSER}' "$@"\n`;
  await writeFile(path.join(bin, "chromium"), launcher, { mode: 0o755 });
}

function findSystemTool(name: string): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const tool = folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
  if (!tool) throw new Error(`${name} is not on the PATH. Install it.`);
  return tool;
}
