import type { Agent } from "../support/agent.ts";
import {
  ask,
  box,
  button,
  chips,
  expect,
  openInbox,
  pending,
  PNG,
  row,
  shown,
  test,
} from "./fixtures.ts";

const QUESTION = { title: "Review", prompt: "What should change?" };
const CALL = { name: "get_multiline_input", arguments: QUESTION };

test.beforeEach(({ page, hub }) => openInbox(page, `${hub.url}/inbox`));

const WAYS_TO_LEAVE: Record<string, (agent: Agent, call: AbortController) => unknown> = {
  cancels: (_, call) => call.abort(),
  exits: (agent) => agent.close(),
  "runs out of time": () => undefined,
};

for (const [way, leave] of Object.entries(WAYS_TO_LEAVE)) {
  test(
    `the client ${way} while the person types, and collects the answer later`,
    { tag: "@slow" },
    async ({ page, connect }) => {
      const agent = await connect(way === "runs out of time" ? { LOOPBACK_WAIT_SECONDS: "1" } : {});
      const call = new AbortController();
      agent.client.callTool(CALL, undefined, { signal: call.signal }).catch(() => undefined);
      await box(page).fill("Rename it");
      await leave(agent, call);

      const notice = page.getByRole("status").filter({ hasText: "The agent is not waiting now" });
      const ticket = await notice.locator("code").textContent();
      await page.keyboard.type(", please");
      await page.keyboard.press("ControlOrMeta+Enter");
      await expect(page.getByText("Not collected yet")).toBeVisible();

      const result = await ask(await connect(), "loopback_wait_for_answer", { ticket });
      expect(result).toEqual({ action: "submit", value: "Rename it, please" });
      await expect(page.getByText("The agent has it")).toBeVisible();
    },
  );
}

test(
  "a long draft and its file outlive a reload and a restart of the hub",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    const long = "A line of a long review.\n".repeat(400);
    const result = ask(asker, CALL.name, QUESTION);
    await box(page).fill(long);
    await page
      .locator("[type=file]")
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
    await expect(chips(page)).toContainText([`${PNG.length} B`]);
    await box(page).press("1");
    await page.reload();
    await expect(box(page)).toHaveValue(`${long}1`);

    await hub.stop();
    await expect(page.getByText("Not connected.")).toBeVisible();
    await box(page).press("2");
    await hub.restart();
    await expect.poll(async () => (await pending(hub))[0]?.draft?.value).toBe(`${long}12`);

    // As on another device, the store alone has it.
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await expect(chips(page).locator("img")).toHaveJSProperty("naturalWidth", 1);
    await button(page, "Send").click();
    expect(await result).toMatchObject({ value: `${long}12`, attachments: [{ name: "a.png" }] });
  },
);

test(
  "a draft that never reached the store comes back from the browser",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    void ask(asker, CALL.name, QUESTION);
    await shown(page, "Review");
    await hub.stop();
    await box(page).fill("Typed with no hub");
    const url = page.url();
    await page.goto("about:blank");
    await hub.restart();
    await page.goto(url);
    await expect(box(page)).toHaveValue("Typed with no hub");
  },
);

test(
  "a connection that drops in mid-submit keeps the text, and the retry succeeds",
  { tag: "@slow" },
  async ({ page, asker }) => {
    const result = ask(asker, CALL.name, QUESTION);
    await box(page).fill("Once only");
    void ask(asker, "get_user_input", { title: "Next", prompt: "?" });
    await expect(row(page, "To answer", "Next")).toBeVisible();

    // The first try never arrives. The second does, and then the link is down.
    await page.route("**/api/asks**", (route) => route.abort());
    await page.route("**/api/asks/**", (route) => route.abort());
    await button(page, "Send").click();
    await expect(page.getByRole("alert")).toContainText("Loopback did not answer");
    await page.route("**/answer", async (route) => {
      await route.fetch();
      await route.abort();
    });
    await button(page, "Send").click();
    expect(await result).toEqual({ action: "submit", value: "Once only" });
    await expect(box(page)).toHaveValue("Once only");

    // The link is back with the third, so the page has not learnt that the question is over.
    await expect(button(page, "Send")).toBeEnabled();
    await page.route("**/answer", async (route) => {
      const response = await route.fetch();
      expect(response.status()).toBe(409);
      await page.route("**/api/asks/*", (read) => read.continue());
      await route.fulfill({ response });
    });
    await button(page, "Send").click();
    await shown(page, "Next");
  },
);
