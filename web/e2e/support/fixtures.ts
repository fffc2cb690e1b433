// Gives each test a scratch store, and the real processes on it that the test asks for.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test as base } from "@playwright/test";
import { Agent } from "./agent.ts";
import { Hub } from "./hub.ts";
import type { Environment } from "./process.ts";

interface Fixtures {
  /** An empty folder, removed after the test. */
  scratch: string;
  /** The path of the store that `hub` and `agent` share. */
  db: string;
  /** The hub's environment: `test.use({ hubEnv: { LOOPBACK_TOKEN: "…" } })`. */
  hubEnv: Environment;
  hub: Hub;
  agent: Agent;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const folder = await mkdtemp(path.join(tmpdir(), "loopback-e2e-"));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  db: ({ scratch }, use) => use(path.join(scratch, "loopback.db")),
  hubEnv: [{}, { option: true }],
  hub: async ({ db, hubEnv }, use) => {
    const hub = await Hub.start(db, hubEnv);
    await use(hub);
    await hub.stop("SIGKILL");
  },
  agent: async ({ db }, use) => {
    const agent = await Agent.connect(db);
    await use(agent);
    await agent.close();
  },
});

export { expect } from "@playwright/test";
