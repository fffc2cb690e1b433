import { readFile } from "node:fs/promises";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Agent } from "../support/agent.ts";
import { runLoopback } from "../support/process.ts";
import { box, button, chips, expect, openInbox, pasteImage, test } from "./fixtures.ts";

async function checkpoint(agent: Agent, summary: string) {
  const call = { name: "interactive_feedback", arguments: { summary } };
  return CallToolResultSchema.parse(await agent.client.callTool(call)).content;
}

const textOf = (block: unknown) => (block as { text: string }).text;

test("a pasted screenshot gives a valid result, with the text kept", async ({
  page,
  hub,
  asker,
}) => {
  await openInbox(page, `${hub.url}/inbox`);
  const result = checkpoint(asker, "I fixed `total`.\n\n- Rounding\n- Tax");
  await expect(page.getByRole("form").locator("code")).toHaveText("total");
  await page.keyboard.type("Still off here");
  await pasteImage(page);
  await expect(chips(page)).toHaveCount(1);
  await page.keyboard.press("ControlOrMeta+Enter");

  const [text, image, paths] = await result;
  expect(text).toEqual({ type: "text", text: "Still off here" });
  const onDisk = await readFile(/\/\S+\.png/.exec(textOf(paths))![0]);
  expect(image).toEqual({ type: "image", mimeType: "image/png", data: onDisk.toString("base64") });
  expect(onDisk.subarray(1, 4).toString()).toBe("PNG");
});

test(
  "the hook brings a finished turn to the inbox, and Done lets the agent stop",
  { tag: "@slow" },
  async ({ page, hub, db, folder }) => {
    await openInbox(page, `${hub.url}/inbox`);
    const stop = (message: string, isAgain: boolean) => {
      const turn = {
        hook_event_name: "Stop",
        session_id: "one",
        cwd: folder,
        stop_hook_active: isAgain,
        last_assistant_message: message,
      };
      const env = { HITL_NO_LAUNCH: "1" };
      return runLoopback(["hook", "stop", "--db", db], env, folder, JSON.stringify(turn));
    };

    const first = stop("The cart is finished.", false);
    await expect(page.getByRole("form")).toContainText("The cart is finished.");
    await page.keyboard.type("Add a test");
    await page.keyboard.press("ControlOrMeta+Enter");
    const sentBack = JSON.parse((await first).stdout) as { decision: string; reason: string };
    expect(sentBack.decision).toBe("block");
    expect(sentBack.reason).toContain("Add a test");

    const second = stop("The test is added.", true);
    await expect(page.getByRole("form")).toContainText("The test is added.");
    await button(page, "Done").click();
    expect((await second).code).toBe(0);
    expect((await second).stdout).not.toContain("block");
  },
);

test(
  "replies are queued in advance, and the switch lets a turn pass",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    await openInbox(page, `${hub.url}/inbox`);
    await button(page, "Checkpoint").click();
    const queued = page.getByRole("list", { name: "Queued replies" }).getByRole("listitem");
    for (const reply of ["Never mind", "Run the tests"]) {
      await page.getByLabel("A reply for a coming checkpoint").fill(reply);
      await page.keyboard.press("ControlOrMeta+Enter");
      await expect(queued.last()).toContainText(reply);
    }
    await button(page, "Remove Never mind").click();
    await expect(queued).toHaveCount(1);
    expect(textOf((await checkpoint(asker, "One"))[0])).toBe("Run the tests");
    await expect(queued).toHaveCount(0);

    await page.getByRole("switch").click();
    await expect(page.getByRole("switch")).not.toBeChecked();
    expect(textOf((await checkpoint(asker, "Two"))[0])).toMatch(/off/i);
  },
);

test(
  "a checkpoint sounds and notifies, and Enter can be the key that sends",
  { tag: "@slow" },
  async ({ page, context, hub, asker }) => {
    const tones: number[] = [];
    const notices: string[] = [];
    await page.exposeFunction("onTone", (hertz: number) => tones.push(hertz));
    await page.exposeFunction("onNotice", (title: string) => notices.push(title));
    // A headless browser has no speaker, no desktop and no other window, so these are overheard.
    await page.addInitScript(`
    document.hasFocus = () => false;
    OscillatorNode = class extends OscillatorNode {
      start(at) { onTone(this.frequency.value); super.start(at); }
    };
    Notification = class extends Notification {
      constructor(title, options) { super(title, options); onNotice(title); }
    };`);
    await openInbox(page, `${hub.url}/inbox`);
    await button(page, "Settings").click();
    await context.grantPermissions(["notifications"]);
    await button(page, "Allow").click();
    await expect(page.getByRole("dialog").getByText("On", { exact: true })).toBeVisible();

    for (const [sound, notes] of Object.entries({ Chime: 3, Triple: 3, Urgent: 5, Ping: 1 })) {
      await page.getByLabel("Sound").selectOption(sound);
      await button(page, "Play").click();
      await expect.poll(() => tones).toHaveLength(notes);
      tones.length = 0;
    }
    await page.getByLabel("Send a long answer with").selectOption("Enter");
    await page.keyboard.press("Escape");

    const result = checkpoint(asker, "Ready.");
    await expect.poll(() => [tones.length, notices.length]).toEqual([1, 1]);
    await box(page).fill("One");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("Two\n");
    expect(textOf((await result)[0])).toBe("One\nTwo");
  },
);
