import { gzipSync } from "node:zlib";
import type { Request } from "@playwright/test";
import { button, expect, openLive, rows, section, test } from "./fixtures.ts";

const FIRST_LOAD_BUDGET = 150_000;
const FULL_SCREEN = 60;

test("the first load keeps to its budget, and the rest comes after the rows", async ({
  page,
  hub,
}) => {
  await Promise.all(
    Array.from({ length: FULL_SCREEN }, (_, n) =>
      hub.file({ title: `Report ${n}`, route: `/${n}` }),
    ),
  );
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[aria-label=Items] a[href^="/queue/"]')) return;
      performance.mark("rows");
      observer.disconnect();
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  const requests: Request[] = [];
  page.on("request", (request) => requests.push(request));
  const later = ["/widget.js", "/assets/dashboard.item.js"].map((path) => hub.url + path);
  await page.goto("/queue");

  const timings = () =>
    page.evaluate(() =>
      performance.getEntries().map(({ name, startTime }) => ({ name, startTime })),
    );
  await expect
    .poll(async () => (await timings()).map(({ name }) => name))
    .toEqual(expect.arrayContaining(["rows", ...later]));
  const entries = await timings();
  const rowsAt = entries.find(({ name }) => name === "rows")!.startTime;
  const early = entries.filter(({ startTime }) => startTime < rowsAt).map(({ name }) => name);
  expect(early).toEqual(expect.arrayContaining([page.url(), `${hub.url}/assets/dashboard.js`]));
  expect(early.filter((url) => later.includes(url) || url.includes("insights"))).toEqual([]);

  let bytes = 0;
  for (const url of new Set(early)) {
    const response = await requests.find((request) => request.url() === url)?.response();
    if (response) bytes += gzipSync(await response.body()).length;
  }
  test.info().annotations.push({ type: "first load", description: `${bytes} bytes gzipped` });
  expect(bytes).toBeLessThan(FIRST_LOAD_BUDGET);
});

test(
  "a page whose code does not arrive says so, and comes on a retry",
  { tag: "@slow" },
  async ({ page, hub }) => {
    await hub.file();
    await page.route("**/dashboard.insights.js", (route) => route.abort(), { times: 1 });
    await openLive(page, "/queue");
    await page.keyboard.type("gi");
    await expect(page.getByText("This page could not be shown")).toBeVisible();
    await page.keyboard.type("gq");
    await expect(rows(page)).toHaveCount(1);

    await page.keyboard.type("gi");
    await hub.stop();
    await button(page, "Try again").click();
    await expect(page.getByRole("main")).toContainText("The hub did not answer.");
    await hub.restart();
    await button(page, "Try again").click();
    await expect(section(page, "Project shop")).toBeVisible();
  },
);
