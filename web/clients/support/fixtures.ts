import { writeFile } from "node:fs/promises";
import type { Ended, Environment } from "../../e2e/support/process.ts";
import { test as base } from "../../e2e/replay/fixtures.ts";
import { claude } from "./claude.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex.ts";
import { Conversation } from "./conversation.ts";
import { gemini } from "./gemini.ts";
import { Machine } from "./machine.ts";
import { Model } from "./model.ts";
import { Person } from "./person.ts";

export const CLIENTS: Client[] = [claude, codex, gemini];

/** The slug that `init` takes from the repo's name. The test pages and `hub.file` use it too. */
export const PROJECT = "shop";

interface Launch {
  flags?: string[];
  env?: Environment;
}

interface Fixtures {
  machine: Machine;
  person: Person;
  /** Gives a client a model and trust in the repo, starts a process, and waits for the first request. */
  converse: (
    client: Client,
    start: (provider: Environment) => Promise<Ended>,
  ) => Promise<Conversation>;
  /** Starts a client in the trusted repo, and waits for its first request to the model. */
  ask: (client: Client, prompt: string, launch?: Launch) => Promise<Conversation>;
  /** As `ask`, but `loopback` is started with these arguments, and finds the client on the PATH. */
  drive: (client: Client, args: string[], launch?: Launch) => Promise<Conversation>;
}

export const test = base.extend<Fixtures>({
  machine: async ({ scratch }, use, testInfo) => {
    const machine = await Machine.create(scratch);
    await use(machine);
    await writeFile(testInfo.outputPath("printed.json"), JSON.stringify(await machine.stop()));
  },
  db: ({ machine }, use) => use(machine.store),
  person: ({ hub }, use) => use(new Person(hub)),
  converse: async ({ machine }, use, testInfo) => {
    const models: Model[] = [];
    await use(async (client, start) => {
      const model = await Model.start(client);
      models.push(model);
      const provider = await client.useModel(machine, model.url);
      await client.trustRepo(machine);
      return Conversation.begin(client, model, start(provider));
    });
    const received = models.flatMap((model) => model.received);
    await writeFile(testInfo.outputPath("received.json"), JSON.stringify(received));
    for (const model of models) await model.stop();
  },
  ask: ({ converse, machine }, use) =>
    use((client, prompt, { flags = [], env } = {}) =>
      converse(client, (provider) =>
        machine.runClient(client.script, [...client.headless(prompt), ...flags], {
          ...provider,
          ...env,
        }),
      ),
    ),
  drive: ({ converse, machine }, use) =>
    use(async (client, args, { flags = [], env } = {}) => {
      await machine.installClient(client.command, client.script);
      const all = [...args, "--agent", client.command, "--json", "--", ...flags];
      return converse(client, (provider) =>
        machine.launch("loopback", all, { ...provider, ...env }),
      );
    }),
});

export { expect } from "@playwright/test";
