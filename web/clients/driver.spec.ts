// `loopback run` and `loopback work` drive each real client.
import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import { claude } from "./support/claude.ts";
import { type Client, USAGE } from "./support/client.ts";
import { codex } from "./support/codex.ts";
import { CLIENTS, expect, PROJECT, test } from "./support/fixtures.ts";
import type { Machine } from "./support/machine.ts";

const PROMPT = "Add the gift note.";
const RUN = ["run", PROMPT, "--completion-promise", "SHIPPED", "--max-iterations", "5"];
const FIRST_REPLY = "The column is there, but nothing is SHIPPED yet.";
const LAST_REPLY = "The form is there too. <promise>SHIPPED</promise>";
const TOKENS_AN_ANSWER = USAGE.input + USAGE.output;

function stateOf(machine: Machine, client: Client): Promise<string> {
  return readFile(path.join(machine.repo, `.${client.command}/loopback.local.md`), "utf8");
}

async function expectUnchangedConfig(machine: Machine): Promise<void> {
  expect(machine.homeFiles.size).toBeGreaterThan(0);
  for (const [name, before] of machine.homeFiles) {
    // Claude Code keeps counters of its own beside the record of trust.
    const settings = (text: string) =>
      name === ".claude.json" ? (JSON.parse(text) as { projects: unknown }).projects : text;
    const after = await readFile(path.join(machine.home, name), "utf8");
    expect(settings(after), name).toEqual(settings(before));
  }
}

async function commit(machine: Machine, registered: "committed" | "untracked"): Promise<void> {
  await machine.run("git", "config", "user.name", "Test");
  await machine.run("git", "config", "user.email", "test@example.com");
  if (registered === "committed") await machine.run("git", "add", "--all");
  await machine.run("git", "commit", "--allow-empty", "--message", "Start");
}

for (const client of CLIENTS) {
  test.describe(client.name, () => {
    test("runs two rounds of one conversation, past a silent checkpoint", async ({
      drive,
      machine,
      person,
    }) => {
      await machine.run("loopback", "init", "--checkpoint", "--write");
      const model = await drive(client, RUN, { flags: client.trustHooks });
      expect(model.context).toContain(PROMPT);
      await model.call(...client.write(path.join(machine.repo, "note.sql"), "-- the column"));

      expect(await model.sayAndGoOn(FIRST_REPLY)).toContain(FIRST_REPLY);
      const running = await stateOf(machine, client);
      expect(running).toMatch(/^active: true$/m);
      const session = /^session_id: "?([\da-f-]{36})/m.exec(running)![1]!;

      const { code, stdout, stderr } = await model.end(LAST_REPLY);
      expect(code, stderr).toBe(0);
      expect(JSON.parse(stdout)).toMatchObject({
        stop_reason: "completed",
        reply: LAST_REPLY,
        session_id: session,
        rounds: 2,
        tokens: 3 * TOKENS_AN_ANSWER,
      });
      const ended = await stateOf(machine, client);
      for (const fact of ["active: false\n", "\niteration: 2\n", session, PROMPT])
        expect(ended).toContain(fact);
      expect(await readFile(path.join(machine.repo, "note.sql"), "utf8")).toBe("-- the column\n");
      expect(await person.questions("all")).toEqual([]);
    });

    test("starts anew each round with --fresh-session", async ({ drive }) => {
      const model = await drive(client, [...RUN, "--fresh-session"]);

      const second = await model.sayAndGoOn(FIRST_REPLY);
      expect(second).toContain(PROMPT);
      expect(second).not.toContain(FIRST_REPLY);
      const { code, stdout, stderr } = await model.end(LAST_REPLY);
      expect(code, stderr).toBe(0);
      expect(JSON.parse(stdout)).toMatchObject({ rounds: 2, tokens: 2 * TOKENS_AN_ANSWER });
    });

    test("stops the run with the error of an API that keeps failing", async ({
      drive,
      machine,
    }) => {
      const model = await drive(client, RUN);

      const { code, stderr } = await model.refuseAll(400, "The scripted model refuses.");
      expect(code, stderr).toBe(1);
      expect(stderr).toContain("The scripted model refuses.");
      expect(await stateOf(machine, client)).toContain("active: false\n");
    });

    for (const registered of ["committed", "untracked"] as const) {
      test(`fixes an item in a worktree, with the registration ${registered}`, async ({
        drive,
        hub,
        machine,
      }) => {
        await machine.run("loopback", "init", "--write");
        await commit(machine, registered);
        const status = await machine.run("git", "status", "--porcelain");
        const { id } = await hub.file({ title: "The gift note is lost" });
        const work = ["work", "--project", PROJECT, "--check", "test -f note.sql"];
        const model = await drive(client, work);
        expect(model.context).toContain("The gift note is lost");

        const trees = await machine.run("git", "worktree", "list", "--porcelain");
        const worktree = trees.match(/(?<=^worktree ).+/gm)![1]!;
        expect(await model.call("loopback_get_feedback", { id })).toContain("in_progress");
        await model.call(...client.write(path.join(worktree, "note.sql"), "-- the column"));
        const { code, stderr } = await model.end("I added the column.");
        expect(code, stderr).toBe(0);

        const branch = `loopback/${id}`;
        expect(await hub.item(id)).toMatchObject({ status: "fixed", links: { branch } });
        expect(await machine.run("git", "diff", "--name-only", "HEAD", branch)).toBe("note.sql\n");
        expect(await machine.run("git", "status", "--porcelain")).toBe(status);
        await expectUnchangedConfig(machine);
      });
    }
  });
}

test("Codex runs outside a git repo", async ({ drive, machine }) => {
  await rm(path.join(machine.repo, ".git"), { recursive: true });
  const model = await drive(codex, RUN);

  expect(await model.sayAndGoOn(FIRST_REPLY)).toContain(FIRST_REPLY);
  const { code, stderr } = await model.end(LAST_REPLY);
  expect(code, stderr).toBe(0);
  expect(existsSync(path.join(machine.repo, ".git"))).toBe(false);
});

// The other two retry by themselves for minutes before the driver hears of it.
test("Codex is started again after a rate limit, in the same round", async ({ drive }) => {
  const model = await drive(codex, RUN, { env: { LOOPBACK_BACKOFF_SECONDS: "1" } });

  expect(await model.refuseAndGoOn(429, "Slow down.")).toContain(PROMPT);
  const { code, stdout, stderr } = await model.end(LAST_REPLY);
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/rate limit/i);
  expect(JSON.parse(stdout)).toMatchObject({ rounds: 1 });
});

// It prices each answer at $0.005 and reports the running total, which must not be summed.
test("Claude Code is stopped by --max-cost in its third round", async ({ drive }) => {
  const model = await drive(claude, [...RUN, "--max-cost", "0.012", "--allow-infinite"]);

  await model.sayAndGoOn(FIRST_REPLY);
  await model.sayAndGoOn(FIRST_REPLY);
  const { code, stdout, stderr } = await model.end(FIRST_REPLY);
  expect(code, stderr).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({ stop_reason: "max_cost", cost_usd: 0.015 });
});

for (const client of CLIENTS) {
  const sigil = client === codex ? "$" : "/";

  for (const [command, words, offered] of [
    ["loopback", `${PROMPT} --max-iterations 3`, "loopback run --no-wizard"],
    ["cancel-loop", "", "loopback cancel"],
  ] as const) {
    const typed = `${sigil}${command} ${words}`.trim();
    test(`${client.name} expands ${typed}`, async ({ ask, machine }) => {
      await machine.run("loopback", "init", "--write");
      const model = await ask(client, typed);

      expect(model.context).toContain(offered);
      expect(model.context).toContain(words);
      await model.finish();
    });
  }
}
