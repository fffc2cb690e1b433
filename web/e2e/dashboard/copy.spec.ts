import type { Page } from "@playwright/test";
import type { Agent } from "../support/agent.ts";
import { startLoopback } from "../support/process.ts";
import { button, expect, test } from "./fixtures.ts";
import { CHECKOUT_FAILURE } from "./sample.ts";

async function expectToolsTextCopied(page: Page, agent: Agent, id: string) {
  await expect(page.getByText("Copied. Paste it to any agent.")).toBeVisible();
  const field = page.getByRole("textbox", { name: "Comment" });
  await field.press("ControlOrMeta+v");
  const { content } = await agent.client.callTool({
    name: "loopback_get_feedback",
    arguments: { id },
  });
  const { text } = (content as { type: string; text: string }[]).find(
    ({ type }) => type === "text",
  )!;
  expect(text).toContain("gift_note");
  await expect(field).toHaveValue(text);
}

test("Copy for an agent gives the tool's text", async ({ page, hub, agent }) => {
  const { id } = await hub.file(CHECKOUT_FAILURE);
  await page.goto(`/queue/${id}`);
  await button(page, "Copy for an agent").click();
  await expectToolsTextCopied(page, agent, id);
});

test(
  "it does so on plain http, which has no clipboard API",
  { tag: "@slow" },
  async ({ page, hub, agent }) => {
    const { id } = await hub.file(CHECKOUT_FAILURE);
    const listening = /127\.0\.0\.1:(\d+)\D/;
    const named = await startLoopback(
      ["serve", "--db", hub.db, "--port", "0", "--allow-host", "hub.test"],
      listening,
    );
    try {
      await page.goto(`http://hub.test:${listening.exec(named.output)![1]}/queue/${id}`);
      expect(await page.evaluate(() => "clipboard" in navigator)).toBe(false);
      await expect(button(page, "Copy for an agent")).toBeVisible();
      await page.keyboard.press("y");
      await expectToolsTextCopied(page, agent, id);
    } finally {
      await named.stop();
    }
  },
);
