import { readdir } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  ask,
  box,
  button,
  expect,
  FOREIGN_HOST,
  openInbox,
  pending,
  PHONE,
  row,
  shown,
  test,
} from "./fixtures.ts";

const question = (title: string) => ({ title, prompt: "Well?" });

test("with no hub, the asking process prints a URL and serves the page", async ({
  page,
  connect,
}) => {
  let log = "";
  const agent = await connect({}, { onLog: (text) => (log += text) });
  const result = ask(agent, "get_user_input", question("Alone"));
  const url = /http:\S+\/inbox\/[\w-]+/;
  await expect.poll(() => log).toMatch(url);
  await page.goto(url.exec(log)![0]);
  await box(page).fill("Served by the asker");
  await page.keyboard.press("Enter");
  expect(await result).toEqual({ action: "submit", value: "Served by the asker" });
});

test(
  "with no hub, the page outlives its agent, and the answer is kept",
  { tag: "@slow" },
  async ({ page, connect, launcher }) => {
    const agent = await connect(launcher.env);
    void ask(agent, "get_user_input", question("Orphan"));
    await expect.poll(launcher.opened).toHaveLength(1);
    await openInbox(page, (await launcher.opened())[0]!);
    await box(page).fill("Still wanted");
    await agent.close();
    await expect(page.getByText("The agent is not waiting now")).toBeVisible();
    await button(page, "Send").click();
    await expect(page.getByText("Not collected yet")).toBeVisible();
    const again = await ask(await connect(), "get_user_input", question("Orphan"));
    expect(again).toEqual({ action: "submit", value: "Still wanted" });
  },
);

test.describe("a question opens a tab only when none is connected", { tag: "@slow" }, () => {
  const tabs = test.extend<{ check: () => Promise<void> }>({
    check: ({ page, scratch, connect, launcher }, use) =>
      use(async () => {
        const agent = await connect(launcher.env);
        const first = ask(agent, "get_user_input", question("First"));
        await expect.poll(launcher.opened).toHaveLength(1);
        await openInbox(page, (await launcher.opened())[0]!);
        await box(page).fill("1");
        await page.keyboard.press("Enter");
        await first;

        const second = ask(agent, "get_user_input", question("Second"));
        await shown(page, "Second");
        await page.keyboard.type("2\n");
        await second;
        expect(await launcher.opened()).toHaveLength(1);

        const next = await page.context().newPage();
        // The browser closes a socket some time after its tab. The store has a lock file for each.
        const tabLocks = async () =>
          (await readdir(scratch, { recursive: true })).filter((file) => /\/tab[^/]*$/.test(file));
        expect(await tabLocks()).toHaveLength(1);
        await page.close();
        await expect.poll(tabLocks).toEqual([]);
        void ask(agent, "get_user_input", question("Third"));
        await expect.poll(launcher.opened).toHaveLength(2);
        await next.goto((await launcher.opened())[1]!);
        await shown(next, "Third");
      }),
  });

  tabs("with no hub", ({ check }) => check());

  tabs("with a hub", async ({ hub, launcher, check }) => {
    await check();
    expect((await launcher.opened()).map((url) => new URL(url).origin)).toEqual([hub.url, hub.url]);
  });
});

test(
  "a foreign page can neither answer nor list files",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    void ask(asker, "get_multiline_input", question("Guarded"));
    await expect.poll(() => pending(hub)).toHaveLength(1);
    const api = `${hub.url}/api/asks/${(await pending(hub))[0]!.id}`;
    const site = createServer((_, response) => response.end("Another site"));
    await new Promise<void>((resolve) => site.listen(0, "127.0.0.1", resolve));
    try {
      await page.goto(`http://${FOREIGN_HOST}:${(site.address() as AddressInfo).port}`);
      // The browser hides a refusal from the page, and not from its tools.
      const statuses: number[] = [];
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Network.enable");
      devtools.on("Network.responseReceivedExtraInfo", ({ statusCode, headers }) => {
        if (JSON.stringify(headers).includes("json")) statuses.push(statusCode);
      });
      await page.evaluate(async (api) => {
        const body = JSON.stringify({ action: "submit", value: "Forged" });
        await fetch(`${api}/answer`, { method: "POST", body }).catch(() => undefined);
        await fetch(`${api}/completions?kind=files&q=`).catch(() => undefined);
      }, api);
      await expect.poll(() => statuses).toEqual([403, 403]);
      expect(await pending(hub)).toHaveLength(1);
    } finally {
      site.close().closeAllConnections();
    }
  },
);

test.describe("a phone", { tag: "@slow" }, () => {
  const token = "a-token-for-this-test-alone";
  test.use({ ...PHONE, hubEnv: { LOOPBACK_TOKEN: token } });

  test("answers with the token, and not without", async ({ page, hub, asker }) => {
    const result = ask(asker, "get_user_choice", {
      ...question("Colour"),
      choices: ["Red", "Teal"],
    });
    expect((await page.request.get(`${hub.url}/api/asks`)).status()).toBe(401);
    await page.goto(`${hub.url}/inbox?token=${token}`);
    await page.getByText("Teal").tap();
    await button(page, "All questions").tap();
    await row(page, "To answer", "Colour").tap();
    await button(page, "Send").tap();
    expect(await result).toEqual({ action: "submit", selections: ["Teal"] });
    expect(page.url()).not.toContain(token);
  });
});

test.describe("a Chinese browser", { tag: "@slow" }, () => {
  test.use({ locale: "zh-CN" });

  test("gets Chinese, until the switch is pressed", async ({ page, hub, asker }) => {
    void ask(asker, "get_user_input", question("名称"));
    await page.goto(`${hub.url}/inbox`);
    await page.locator("[lang=zh-CN]").getByLabel("你的回答").fill("秋天");
    await expect(button(page, "发送")).toBeVisible();
    await button(page, "English").click();
    await page.reload();
    await expect(box(page)).toHaveValue("秋天");
  });
});
