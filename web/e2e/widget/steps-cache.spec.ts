// A file of its own, because Playwright starts the browser without its back-forward cache.
import config from "../../playwright.config.ts";
import { expect, test } from "./support/capture.ts";

test.use({
  launchOptions: {
    ...config.use!.launchOptions,
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  },
});

test("steps go on through a page that returns from the back-forward cache", async ({
  open,
  serve,
  page,
  tag,
  capture,
}) => {
  serve("/help", '<button onclick="history.back()">Return</button>');
  serve("/done", "");
  // Playwright cannot work a restored page, so that one moves on by itself.
  await open(
    `<a href="/help">Help</a>
    <script>onpageshow = ({ persisted }) => persisted && setTimeout(() => (location.href = "/done"))</script>`,
    {
      // An open socket can keep a page out of the cache.
      head: `<script>WebSocket = class extends EventTarget { close() {} }</script>${tag}`,
    },
  );
  await page.getByRole("link").click();
  await page.getByRole("button", { name: "Return" }).click({ noWaitAfter: true });
  await page.waitForURL("**/done");

  const { steps } = (await capture()).extra;
  expect(steps.map(({ how, target }) => how ?? target?.name)).toEqual([
    "load",
    "Help",
    "load",
    "Return",
    "back_forward",
    "load",
  ]);
});
