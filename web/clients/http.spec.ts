// The manual's registrations over HTTP, in the real clients, against a hub that wants a token.
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { aimedAt, snippets } from "../e2e/docs/snippets.ts";
import { claude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { expectLargeFileToArrive } from "./support/files.ts";
import { expect, PROJECT, test } from "./support/fixtures.ts";
import { gemini } from "./support/gemini.ts";

const env = { LOOPBACK_TOKEN: "a-token-for-this-test-alone" };
const [forClaude, forGemini] = snippets("other-clients.md", "json", "Over HTTP");
const [forCodex] = snippets("other-clients.md", "toml", "Over HTTP");

// The hub's store is not the default one, so a stdio server would find nothing.
test.use({ hubEnv: env, db: ({ scratch }, use) => use(path.join(scratch, "remote.db")) });

for (const [client, file, registration] of [
  [claude, ".mcp.json", forClaude],
  [codex, ".codex/config.toml", forCodex],
  [gemini, ".gemini/settings.json", forGemini],
] as const) {
  test.describe(client.name, () => {
    test.beforeEach(async ({ hub, machine }) => {
      await machine.run("loopback", "init", "--write");
      await writeFile(path.join(machine.repo, file), aimedAt(hub.url, registration!));
    });

    test("takes an item over HTTP", async ({ ask, hub }) => {
      const { id } = await hub.file();
      const model = await ask(client, "Work the feedback queue.", { env });

      const next = { project: PROJECT, agent: "scripted" };
      expect(await model.call("loopback_next_feedback", next)).toContain(id);
      await model.finish();
    });

    test("gets an answer's text beside a 5 MB file over HTTP", async ({ ask, person }) => {
      const model = await ask(client, "Find out why the import fails.", { env });
      await expectLargeFileToArrive(model, person);
      await model.finish();
    });
  });
}
