import { expect } from "@playwright/test";
import type { Editor } from "./editor.ts";
import { test } from "./fixtures.ts";

const SUMMARY = `## The checkout works again

The **Pay** button sent the total as a string. I changed \`cart.ts\`:

\`\`\`ts
const total = Number(form.total.value);
\`\`\`

- All 42 tests pass
- Nothing is deployed yet`;
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

test.beforeEach(({ install }) => install("bin"));

test("a question opens the panel, and the typed reply reaches the caller", async ({
  openWindow,
  agentIn,
}, info) => {
  const editor = await openWindow("shop");
  await editor.isConnected();
  await expect(editor.figure("Requests")).toHaveText("0");
  await expect(editor.tab).toBeHidden();

  const agent = await agentIn("shop");
  const checkpoint = agent.call("interactive_feedback", { summary: SUMMARY });
  await expect(editor.panel.locator("strong", { hasText: "Pay" })).toBeVisible();
  await expect(editor.figure("Waiting")).toHaveText("1");
  await expect(editor.answerBox).toBeFocused();
  await expect(editor.panel.getByRole("button", { name: /^Cancel/ })).toBeEnabled();
  await editor.page.keyboard.type("Now add a test for it");
  await pasteImage(editor);
  await expect(editor.panel.locator("img[src^='blob:']")).toHaveJSProperty("naturalWidth", 1);
  for (const colorScheme of ["dark", "light"] as const) {
    await editor.page.emulateMedia({ colorScheme });
    await expect(editor.panel.locator("html")).toHaveClass(colorScheme);
    await editor.page.screenshot({ path: info.outputPath(`${colorScheme}.png`) });
  }
  await editor.page.keyboard.press("Control+Enter");
  expect((await checkpoint).content).toMatchObject([
    { type: "text", text: "Now add a test for it" },
    { type: "image", data: PIXEL },
    { type: "text" },
  ]);
  expect(agent.hasLaunchedBrowser()).toBe(false);

  await expect(editor.figure("Requests")).toHaveText("1");
  await expect(editor.figure("Mean wait")).toHaveText(/\d+ s$/);
  await expect(editor.figure("Session")).toHaveText(/^since /);
  const port = await editor.figure("Port").innerText();
  const history = await fetch(`http://127.0.0.1:${port}/api/asks?state=ended`);
  expect(await history.json()).toMatchObject({ total: 1 });
  await editor.run("Loopback: Reset the Figures");
  await expect(editor.figure("Requests")).toHaveText("0");
  await expect(editor.figure("Mean wait")).toHaveText("–");

  await editor.run("Loopback: Switch the Checkpoint On or Off");
  await expect(editor.figure("Checkpoint")).toHaveText("Off");
  // It would wait for ever, were the checkpoint on.
  expect((await agent.call("interactive_feedback", { summary: "Added." })).isError).toBeFalsy();
  await editor.figure("Checkpoint").click();
  await expect(editor.figure("Checkpoint")).toHaveText("On");
});

test("the settings decide how a question arrives and is sent", async ({
  server,
  context,
  openWindow,
  agentIn,
}, info) => {
  // Notes each tone's wave, by which the sounds differ.
  const waves: string[] = [];
  await context.exposeFunction("noteWave", (wave: string) => waves.push(wave));
  await context.addInitScript(`{
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { noteWave(this.type); start.call(this, at); };
  }`);
  const settings = {
    "feedback-loop.autoOpenPanel": false,
    "feedback-loop.maximizePanel": false,
    "feedback-loop.ctrlEnterSend": false,
    "feedback-loop.soundType": "triple",
  };
  server.configure(settings);
  const editor = await openWindow("shop");
  await editor.isConnected();
  await editor.run("File: New Untitled Text File");
  const agent = await agentIn("shop");
  const answerWithEnter = async (title: string, whenAsked?: () => Promise<void>) => {
    const asked = agent.call("get_multiline_input", { title, prompt: "What should it say?" });
    await whenAsked?.();
    await expect(editor.panel.getByRole("heading", { name: title })).toBeVisible();
    await editor.answerBox.fill("Faster checkout");
    await editor.page.screenshot({ path: info.outputPath("beside.png") });
    await editor.answerBox.press("Enter");
    expect((await asked).structuredContent).toEqual({ action: "submit", value: "Faster checkout" });
  };

  await answerWithEnter("Release note", async () => {
    const offer = editor.notification("An agent is waiting");
    await expect(offer).toBeVisible();
    await expect(editor.tab).toBeHidden();
    await offer.getByRole("button", { name: "Open the Panel" }).click();
    await expect(editor.page.locator(".editor-group-container")).toHaveCount(2);
  });
  await editor.page.locator(".editor-instance .view-lines").click();
  await answerWithEnter("Banner", async () => {
    await expect(editor.panel.getByRole("heading", { name: "Banner" })).toBeVisible();
    await editor.page.keyboard.type("12345");
    await expect(editor.page.locator(".editor-instance .view-lines")).toHaveText("12345");
  });
  await expect.poll(() => waves).toEqual(["triangle", "triangle", "triangle"]);

  server.configure({
    ...settings,
    "feedback-loop.soundEnabled": false,
    "feedback-loop.maximizePanel": true,
  });
  const width = async () => (await editor.page.locator("iframe.webview").boundingBox())?.width;
  await expect(async () => {
    await editor.run("Loopback: Open the Panel");
    expect(await width()).toBeGreaterThan(800);
  }).toPass();
  await answerWithEnter("Changelog");
  expect(waves).toHaveLength(3);
});

test("of two windows, the one that holds the question's folder opens", async ({
  openWindow,
  agentIn,
}) => {
  const shop = await openWindow("shop");
  await shop.isConnected();
  const blog = await openWindow("blog");
  await blog.isConnected();

  const agent = await agentIn("shop/api");
  const asked = agent.call("get_user_input", { title: "Branch", prompt: "Which one?" });
  await expect(blog.figure("Requests")).toHaveText("1");
  await shop.answerBox.fill("main");
  await shop.panel.getByRole("button", { name: /^Send/ }).click();
  expect((await asked).structuredContent).toEqual({ action: "submit", value: "main" });
  await expect(blog.figure("Waiting")).toHaveText("0");
  await expect(blog.tab).toBeHidden();
});

test("a reloaded window brings back the panel and the draft", async ({ openWindow, agentIn }) => {
  const editor = await openWindow("shop");
  await editor.isConnected();
  const agent = await agentIn("shop");
  const asked = agent.call("get_multiline_input", { title: "Plan", prompt: "What comes first?" });
  await editor.answerBox.fill("The cart");
  const pending = `http://127.0.0.1:${await editor.figure("Port").innerText()}/api/asks?state=pending`;
  await expect.poll(async () => (await fetch(pending)).text()).toContain("The cart");

  await editor.page.reload();
  await expect(editor.answerBox).toHaveValue("The cart");
  await expect(editor.tab).toHaveCount(1);
  await editor.panel.getByRole("button", { name: /^Send/ }).click();
  expect((await asked).structuredContent).toEqual({ action: "submit", value: "The cart" });
});

function pasteImage(editor: Editor): Promise<void> {
  return editor.answerBox.evaluate((box, base64) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "button.png", { type: "image/png" }));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, PIXEL);
}
