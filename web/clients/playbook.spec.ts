// The playbook reaches each client's model, by every way that `init` and the server offer.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { claude } from "./support/claude.ts";
import type { Client } from "./support/client.ts";
import { codex } from "./support/codex.ts";
import type { Conversation } from "./support/conversation.ts";
import { CLIENTS, expect, PROJECT, test as base } from "./support/fixtures.ts";
import { gemini } from "./support/gemini.ts";

const SECTION = /loopback:queue:begin -->[^]*?^## .*\n([^]+)<!-- loopback:queue:end/m;

const test = base.extend<{ copies: (model: Conversation) => number }>({
  /** Sets the repo up, and counts the whole copies of its playbook that the model holds. */
  copies: async ({ machine }, use) => {
    await machine.run("loopback", "init", "--write");
    const agents = await readFile(path.join(machine.repo, "AGENTS.md"), "utf8");
    const playbook = SECTION.exec(agents)![1]!.trim();
    expect(playbook).toContain(`\`${PROJECT}\``);
    await use((model) => model.context.split(playbook).length - 1);
  },
});

/** Gemini CLI reads AGENTS.md twice: through GEMINI.md's import, and through `context.fileName`. */
function copiesFromAgentsFile(client: Client): number {
  return client === gemini ? 2 : 1;
}

const SKILL_OFFERS = new Map<Client, RegExp>([
  [claude, /^- loopback: .*feedback queue/m],
  // Codex shows a skill's name and path, and no description.
  [codex, /^- loopback: .*loopback\/SKILL\.md/m],
  [gemini, /<name>loopback<\/name>\s*<description>.*feedback queue/],
]);

for (const client of CLIENTS) {
  test(`${client.name} starts with the playbook, the skill, the instructions and every tool`, async ({
    agent,
    ask,
    copies,
  }) => {
    const model = await ask(client, "Hello.");

    expect(copies(model)).toBe(copiesFromAgentsFile(client));
    expect(model.context).toMatch(SKILL_OFFERS.get(client)!);
    expect(model.context).toContain(agent.client.getInstructions()!.trim());
    const offered = model.tools.map(({ name }) => name.replace(/^mcp_+loopback_+/, ""));
    const served = (await agent.client.listTools()).tools.map(({ name }) => name);
    expect(served).toContain("loopback_verify_feedback");
    expect(offered).toEqual(expect.arrayContaining(served));
    await model.finish();
  });
}

for (const [client, command] of [
  [claude, "/loopback"],
  [codex, "$loopback"],
  [gemini, "/loopback"],
] as const) {
  test(`${client.name} expands a bare ${command}`, async ({ ask, copies }) => {
    const model = await ask(client, command);

    expect(copies(model)).toBe(copiesFromAgentsFile(client) + 1);
    await model.finish();
  });
}

// These two expand neither of a pair of shortcuts that share a name.
for (const [client, command] of [
  [codex, "$loopback"],
  [gemini, "/loopback"],
] as const) {
  test(`${client.name} expands ${command} after --global too`, async ({ ask, copies, machine }) => {
    await machine.run("loopback", "init", "--global", "--write");
    const model = await ask(client, command);

    expect(copies(model)).toBe(copiesFromAgentsFile(client) + 1);
    await model.finish();
  });
}

test("Claude Code lets its model load the skill", async ({ ask, copies }) => {
  const model = await ask(claude, "What has been reported?");
  await model.call("Skill", { skill: "loopback" });

  expect(copies(model)).toBe(2);
  await model.finish();
});

for (const [client, command] of [
  [claude, "/mcp__loopback__work_queue"],
  [gemini, "/work_queue"],
] as const) {
  test(`${client.name} expands the server's prompt`, async ({ agent, ask, machine }) => {
    await machine.run("loopback", "init", "--write");
    const { messages } = await agent.client.getPrompt({ name: "work_queue" });
    const { text } = messages[0]!.content as { text: string };
    const model = await ask(client, command);

    // Gemini CLI passes a prompt on as a JSON string.
    expect(model.context).toContain(client === gemini ? JSON.stringify(text) : text.trim());
    await model.finish();
  });
}
