import { inspect } from "../dashboard/inspect.ts";
import {
  ask,
  box,
  button,
  chips,
  expect,
  openInbox,
  pending,
  PHONE,
  row,
  shown,
  test,
} from "./fixtures.ts";
import { QUESTIONS, SCREENSHOT } from "./sample.ts";

const SCREENS = { phone: PHONE, desktop: {} };

for (const colorScheme of ["light", "dark"] as const) {
  for (const [screen, device] of Object.entries(SCREENS)) {
    test.describe(`${colorScheme}, ${screen}`, { tag: "@slow" }, () => {
      test.use({ ...device, colorScheme });

      test("every state is accessible", async ({ page, hub, connect }) => {
        test.slow();
        const agent = await connect({}, { name: "claude-code" });
        const toList = async () => screen === "phone" && button(page, "All questions").click();
        await openInbox(page, `${hub.url}/inbox`);
        await inspect(page, "empty", page.getByText("Nothing to answer"));

        for (const [index, [tool, args]] of Object.values(QUESTIONS).entries()) {
          void ask(agent, tool, args);
          await expect.poll(() => pending(hub)).toHaveLength(index + 1);
        }
        const asks = await pending(hub);
        // A question that reached the page late would open over the list.
        await expect(page.locator(`[aria-label="To answer"] li`)).toHaveCount(asks.length);
        for (const [index, name] of Object.keys(QUESTIONS).entries()) {
          await toList();
          await row(page, "To answer", asks[index]!.title).click();
          await shown(page, asks[index]!.title);
          await inspect(page, name, page.getByRole("form"));
        }

        await page.locator("[type=file]").setInputFiles(SCREENSHOT);
        await box(page).fill("The tax line is still a cent off.\n?");
        await inspect(page, "completion", page.getByRole("listbox"));
        await page.keyboard.press("Backspace");
        await agent.close();
        await expect(chips(page)).toHaveCount(1);
        await inspect(page, "not-waiting", page.getByText("The agent is not waiting now"));
        await hub.cli("ask", "answer", asks.at(-1)!.id, "Looks right. Open the pull request.");
        await inspect(page, "overtaken", page.getByLabel("Your unsent text"));

        await button(page, "Checkpoint").click();
        await page.keyboard.type("Now update the changelog");
        await button(page, "Add to the queue").click();
        await inspect(page, "queued", page.getByRole("list", { name: "Queued replies" }));
        await page.keyboard.press("Escape");
        await button(page, "Settings").click();
        await inspect(page, "settings", page.getByRole("dialog"));
        await page.keyboard.press("Escape");
        await toList();
        await button(page, "中文").click();
        await inspect(page, "list-in-chinese", page.getByRole("list", { name: "历史记录" }));
      });
    });
  }
}
