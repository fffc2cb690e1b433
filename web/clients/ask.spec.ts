// Each real client asks a person through the dialog tools, which plain `init` gives it.
import { codex } from "./support/codex.ts";
import { expectLargeFileToArrive, expectPathTo, screenshot } from "./support/files.ts";
import { CLIENTS, expect, test } from "./support/fixtures.ts";

const PROMPT = "Prepare the release.";

test.beforeEach(({ machine }) => machine.run("loopback", "init", "--write"));

for (const client of CLIENTS) {
  test.describe(client.name, () => {
    test("gets a dialog's answer, from the hub and from the terminal", async ({
      ask,
      machine,
      person,
    }) => {
      const model = await ask(client, PROMPT);

      const [name, question] = await Promise.all([
        model.call("get_user_input", { title: "Name", prompt: "What is the release called?" }),
        person.reply("Winter harbour"),
      ]);
      expect(question).toMatchObject({ kind: "input", title: "Name", folder: machine.repo });
      expect(name).toMatch(/"value": ?"Winter harbour"/);

      const verdict = model.call("show_confirmation_dialog", { title: "Tag", message: "Tag it?" });
      await machine.run("loopback", "ask", "answer", (await person.nextQuestion()).id, "--no");
      expect(await verdict).toMatch(/"confirmed": ?false/);
      await model.finish();
    });

    test("goes on from a pending ticket", async ({ ask, person }) => {
      const model = await ask(client, PROMPT, { env: { LOOPBACK_WAIT_SECONDS: "0.5" } });

      const pending = await model.call("get_user_input", { title: "Name", prompt: "Which?" });
      expect(pending).toMatch(/"action": ?"pending"/);
      const ticket = /"ticket": ?"([^"]+)"/.exec(pending)![1]!;
      expect(await model.call("loopback_wait_for_answer", { ticket })).toContain(ticket);

      await person.reply("Winter harbour");
      const answered = await model.call("loopback_wait_for_answer", { ticket });
      expect(answered).toMatch(/"value": ?"Winter harbour"/);
      await model.finish();
    });

    test("gets an image that is pasted into a dialog", async ({ ask, page, person }) => {
      const image = await screenshot(page);
      const model = await ask(client, PROMPT);

      const [result] = await Promise.all([
        model.call("get_multiline_input", { title: "Review", prompt: "What looks wrong?" }),
        person.reply("The heading is cut off.", image),
      ]);
      expect(result).toContain("The heading is cut off.");
      await expectPathTo(image, result);
      // Codex drops a picture that comes beside structured content.
      expect(model.pictures).toEqual(client === codex ? [] : [image.bytes.toString("base64")]);
      await model.finish();
    });

    test("gets an answer's text beside a 5 MB file", async ({ ask, person }) => {
      const model = await ask(client, PROMPT);
      const result = await expectLargeFileToArrive(model, person);
      expect(result.length, "none of the file's data").toBeLessThan(2000);
      await model.finish();
    });
  });
}
