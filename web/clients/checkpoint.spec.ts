// The checkpoint in each real client, as a tool and as a hook, in a repo that `init` has set up.
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { claude } from "./support/claude.ts";
import type { Client } from "./support/client.ts";
import { codex } from "./support/codex.ts";
import type { Conversation } from "./support/conversation.ts";
import { expectPathTo, screenshot } from "./support/files.ts";
import { CLIENTS, expect, test as base } from "./support/fixtures.ts";
import { gemini } from "./support/gemini.ts";

const AGENT_NAMES = new Map<Client, RegExp>([
  [claude, /claude/i],
  [codex, /codex/i],
  [gemini, /gemini/i],
]);

const REGISTRATIONS = [".mcp.json", ".codex/config.toml", ".gemini/settings.json"];

type Start = (client: Client) => Promise<Conversation>;

const test = base.extend<{ start: Start; startWithTool: Start }>({
  start: async ({ ask, machine }, use) => {
    await machine.run("loopback", "init", "--checkpoint", "--write");
    await use((client) => ask(client, "Mend the checkout.", { flags: client.trustHooks }));
  },
  /** `init` installs the hook alone. The tool comes with a flag, which the user adds. */
  startWithTool: async ({ machine, start }, use) => {
    for (const name of REGISTRATIONS) {
      const file = path.join(machine.repo, name);
      const text = await readFile(file, "utf8");
      await writeFile(file, text.replace('"mcp"', '"mcp", "--tools", "queue,ask,checkpoint"'));
    }
    await use(start);
  },
});

for (const client of CLIENTS) {
  test.describe(client.name, () => {
    test("is sent back to work by the hook, until the person says done", async ({
      machine,
      person,
      start,
    }) => {
      const model = await start(client);

      for (const [turn, reply] of [
        ["I added the **column**.\n\nThe tests pass.", "Now write the migration."],
        ["The migration is written.", "When that is done, update the docs."],
      ] as const) {
        const [context, question] = await Promise.all([
          model.sayAndGoOn(turn),
          person.reply(reply),
        ]);
        expect(question).toMatchObject({ kind: "checkpoint", prompt: turn, folder: machine.repo });
        expect(question.agent).toMatch(AGENT_NAMES.get(client)!);
        expect(context).toContain(reply);
      }

      const [last] = await Promise.all([
        person.reply("done"),
        model.finish("The docs say so now."),
      ]);
      expect(last.prompt).toBe("The docs say so now.");
    });

    test("gets a dialog's answer with the checkpoint on", async ({ person, start }) => {
      const model = await start(client);

      const [result] = await Promise.all([
        model.call("get_user_input", { title: "Column", prompt: "What is it called?" }),
        person.reply("gift_note"),
      ]);
      expect(result).toContain("gift_note");
      await Promise.all([person.reply("done"), model.finish()]);
    });

    test("is not stopped again by the hook after done in the tool", async ({
      person,
      startWithTool,
    }) => {
      const model = await startWithTool(client);

      for (const [summary, reply] of [
        ["I added the column.", "Now write the migration."],
        ["The migration is written.", "done"],
      ] as const) {
        const [result, question] = await Promise.all([
          model.call("interactive_feedback", { summary }),
          person.reply(reply),
        ]);
        expect(question).toMatchObject({ kind: "checkpoint", prompt: summary });
        expect(result).toContain(reply);
      }

      await model.finish();
      expect(await person.questions("all")).toHaveLength(2);
    });

    test("gets an image that is pasted into the tool's checkpoint", async ({
      page,
      person,
      startWithTool,
    }) => {
      const image = await screenshot(page);
      const model = await startWithTool(client);

      const [result] = await Promise.all([
        model.call("interactive_feedback", { summary: "The page is mended." }),
        person.reply("The heading is cut off.", image),
      ]);
      expect(result).toContain("The heading is cut off.");
      await expectPathTo(image, result);
      expect(model.pictures).toEqual([image.bytes.toString("base64")]);

      // That reply was no stop word, so the hook still has to bring this turn.
      await Promise.all([person.reply("done"), model.finish()]);
    });

    test("gets the path of an image that is pasted into the hook's checkpoint", async ({
      page,
      person,
      start,
    }) => {
      const image = await screenshot(page);
      const model = await start(client);

      const [context] = await Promise.all([
        model.sayAndGoOn("The page is mended."),
        person.reply("The heading is cut off.", image),
      ]);
      expect(context).toContain("The heading is cut off.");
      await expectPathTo(image, context);
      await Promise.all([person.reply("done"), model.finish()]);
    });
  });
}

test("Claude Code is sent back past its own limit of eight times in a row", async ({
  person,
  start,
}) => {
  const model = await start(claude);

  for (let round = 1; round <= 11; round++) {
    const reply = `Go on to step ${round + 1}.`;
    const [context] = await Promise.all([
      model.sayAndGoOn(`Step ${round} is made.`),
      person.reply(reply),
    ]);
    expect(context).toContain(reply);
  }
  await Promise.all([person.reply("done"), model.finish()]);
});
