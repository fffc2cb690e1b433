// The demo shop as a git repo, and `loopback work` on it with a scripted agent.
import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import {
  browserEnvironment,
  type Ended,
  type Environment,
  type Running,
  runLoopback,
  startLoopback,
} from "../support/process.ts";
import { expect, test as base } from "../widget/support/demo.ts";
import { ScriptedCodex } from "./scripted-codex.ts";

interface Work {
  /** Works the queue until it is empty. */
  run: (...flags: string[]) => Promise<Ended>;
  /** Starts `--watch`, and waits until it is idle. */
  watch: (...flags: string[]) => Promise<Running>;
}

interface Fixtures {
  /** With an empty home, so that neither git nor the driver reads the developer's settings. */
  environment: Environment;
  /** Runs git in the shop's folder, whose branch `main` has one commit. */
  git: (...args: string[]) => Promise<string>;
  codex: ScriptedCodex;
  work: Work;
  /** A second tab. */
  dashboard: Page;
}

export const test = base.extend<Fixtures>({
  environment: async ({ scratch }, use) => {
    const home = path.join(scratch, "home");
    await mkdir(home);
    await use({ ...browserEnvironment(), HOME: home, GIT_CONFIG_NOSYSTEM: "1" });
  },
  git: async ({ demo, environment }, use) => {
    const options = { cwd: demo.files, env: environment };
    const git = async (...args: string[]) =>
      (await promisify(execFile)("git", args, options)).stdout.trim();
    await writeFile(path.join(demo.files, ".gitignore"), ".loopback/\ninstalled\n");
    await git("init", "--initial-branch", "main");
    await git("config", "user.name", "Test");
    await git("config", "user.email", "test@example.com");
    await git("add", "--all");
    await git("commit", "--message", "Open the shop");
    await use(git);
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  codex: async ({}, use) => {
    const codex = await ScriptedCodex.start();
    await use(codex);
    codex.stop();
  },
  work: async ({ demo, git, codex, environment }, use, testInfo) => {
    const checkout = await git("rev-parse", "--show-toplevel");
    const agent = ["--agent", "codex", "--command", codex.command];
    const args = ["work", "--project", "demo-shop", "--db", demo.store, ...agent];
    const watchers: Running[] = [];
    const attach = (body: string) => testInfo.attach("loopback work", { body });
    await use({
      async run(...flags) {
        const ended = await runLoopback([...args, ...flags], environment, checkout);
        await attach(ended.stderr + ended.stdout);
        return ended;
      },
      async watch(...flags) {
        const watching = [...args, "--watch", ...flags];
        watchers.push(await startLoopback(watching, /Waiting for/, environment, checkout));
        return watchers.at(-1)!;
      },
    });
    for (const watcher of watchers) {
      await watcher.stop();
      await attach(watcher.printed());
    }
  },
  dashboard: async ({ context }, use) => use(await context.newPage()),
});

export { expect };
