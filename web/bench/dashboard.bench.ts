// Whether the queue is as quick with 100,000 items as with 1,000. Seeding needs `sqlite3`.
import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync } from "node:fs";
import path from "node:path";
import type { Browser, Page } from "@playwright/test";
import { screenshotOf } from "../e2e/dashboard/screenshots.ts";
import { expect, test } from "../e2e/support/fixtures.ts";
import { Hub } from "../e2e/support/hub.ts";
import { watchMainThread } from "./main-thread.ts";

const FEW = 1_000;
const MANY = Number(process.env.LOOPBACK_BENCH_ITEMS ?? 100_000);
const LOADS = 15;
const FRAMES = 300;
/** Pixels in a frame: slow enough to read each row, and a flick. */
const STEPS = [10, 40];
const SCENES = ["checkout", "assistant", "masthead", "heading", "bag", "total"] as const;
const ROW = 'ul[aria-label="Items"] > li[aria-posinset]';

test.use({ viewport: { width: 1440, height: 900 } });

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;
}

/** Files a few real pins, and multiplies them in SQL. Three items in five have a screenshot. */
async function hubWith(items: number, folder: string): Promise<Hub> {
  mkdirSync(folder);
  const hub = await Hub.start(path.join(folder, "loopback.db"));
  for (const scene of SCENES) await hub.file({ title: scene, screenshot: screenshotOf(scene) });
  await hub.stop();

  const oneOf = (index: string, words: string[]) =>
    `json_extract('${JSON.stringify(words)}', '$[' || (${index} % ${words.length}) || ']')`;
  const fill = `BEGIN;
    CREATE TEMP TABLE pictures AS SELECT row_number() OVER () - 1 AS scene, * FROM attachments;
    CREATE TEMP TABLE seeds AS
      WITH RECURSIVE numbers (n) AS (SELECT ${SCENES.length} UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ${items})
      SELECT n, printf('fb_seed_%08d', n) AS id, strftime('%Y-%m-%dT%H:%M:%fZ', 'now', -n || ' minutes') AS at,
        ${oneOf("n", ["open", "open", "open", "triaged", "in_progress", "fixed", "verified"])} AS status
      FROM numbers;
    INSERT INTO feedback (id, project, status, severity, type, route, assignee_agent, links_json, title, body, created_at, updated_at)
      SELECT id, ${oneOf("n", ["shop", "billing", "docs"])}, status, 'p' || (n % 4),
        ${oneOf("n / 4", ["ui", "ux", "usage", "backend"])}, '/orders/' || (n % 41),
        IIF(status IN ('in_progress', 'fixed'), 'claude-code', NULL),
        IIF(status = 'fixed', json_object('pr_url', 'https://git.example/shop/pull/' || n), '{}'),
        'The total of order ' || n || ' leaves out the discount', 'The cart shows it, and the receipt does not.', at, at
      FROM seeds;
    INSERT INTO attachments (id, feedback_id, created_at, name, mime, size, file)
      SELECT printf('att_seed_%08d', n), seeds.id, at, name, mime, size, file
      FROM seeds JOIN pictures ON scene = n / 4 % ${SCENES.length} WHERE n % 5 < 3;
    COMMIT;
    SELECT pictures.feedback_id, attachments.feedback_id, file FROM attachments JOIN pictures USING (file)
      WHERE attachments.id <> pictures.id;`;
  const copies = execFileSync("sqlite3", ["-bail", hub.db, fill], { maxBuffer: 2 ** 28 });
  const blobs = path.join(folder, "blobs");
  for (const line of copies.toString().trim().split("\n")) {
    const [original, item, file] = line.split("|") as [string, string, string];
    mkdirSync(path.join(blobs, item));
    linkSync(path.join(blobs, original, file), path.join(blobs, item, file));
  }

  await hub.restart();
  // A search waits for the index, which would otherwise be built during the measurement.
  await expect
    .poll(async () => (await hub.json<{ total: number }>("/feedback?q=receipt&limit=1")).total, {
      timeout: 120_000,
    })
    .toBe(items - SCENES.length);
  return hub;
}

/** From the start of the navigation to the frame that has rows, with nothing cached. */
async function timeToFirstRows(browser: Browser, hub: Hub): Promise<number> {
  const page = await browser.newPage();
  await page.addInitScript((row) => {
    const look = () =>
      document.querySelector(row) ? performance.mark("rows") : requestAnimationFrame(look);
    look();
  }, ROW);
  await page.goto(`${hub.url}/queue`);
  const mark = await page.waitForFunction(() => performance.getEntriesByName("rows")[0]?.startTime);
  const time = (await mark.jsonValue())!;
  await page.close();
  return time;
}

async function idleFrameMs(page: Page): Promise<number> {
  const times = await page.evaluate(async () => {
    const times: number[] = [];
    while (times.length < 30) times.push(await new Promise(requestAnimationFrame));
    return times;
  });
  return quantile(
    times.slice(1).map((time, index) => time - times[index]!),
    0.5,
  );
}

/** Scrolls down over rows that it has not seen, a step in each frame. */
async function scrollDown(page: Page, from: number, step: number, frameMs: number) {
  await page.evaluate((share) => scrollTo(0, share * document.body.scrollHeight), from);
  await expect(page.locator('ul[aria-label="Items"] > li[aria-hidden]')).toHaveCount(0);
  await expect(page.locator(`${ROW} img`).last()).not.toHaveJSProperty("naturalWidth", 0);

  await page.waitForLoadState("networkidle");

  const { busySeconds, detach } = await watchMainThread(page);
  const before = await busySeconds();
  const { gaps, blank, distance } = await page.evaluate(
    async ([frames, step]) => {
      const [start, gaps] = [scrollY, [] as number[]];
      let blank = 0;
      let last = await new Promise(requestAnimationFrame);
      for (let frame = 0; frame < frames; frame++) {
        scrollBy(0, step);
        const now = await new Promise(requestAnimationFrame);
        if (document.querySelector('ul[aria-label="Items"] > li[aria-hidden]')) blank++;
        gaps.push(now - last);
        last = now;
      }
      return { gaps, blank, distance: scrollY - start };
    },
    [FRAMES, step] as const,
  );
  expect(distance).toBe(FRAMES * step);
  const busyMs = (((await busySeconds()) - before) * 1000) / FRAMES;
  await detach();
  const dropped = gaps.filter((gap) => gap > 1.5 * frameMs).length;
  return (
    `median frame ${quantile(gaps, 0.5).toFixed(1)} ms, p95 ${quantile(gaps, 0.95).toFixed(1)} ms, ` +
    `main thread's CPU ${busyMs.toFixed(2)} ms a frame, ${dropped} of ${FRAMES} frames dropped, ` +
    `${blank} with a row not yet fetched`
  );
}

test("the queue of a small store and of a large one", async ({ browser, page, scratch }) => {
  const hubs: Hub[] = [];
  try {
    const few = await hubWith(FEW, path.join(scratch, "few"));
    hubs.push(few);
    const many = await hubWith(MANY, path.join(scratch, "many"));
    hubs.push(many);

    // In turns, so that a drift in the machine's speed falls on both.
    const times = { few: [] as number[], many: [] as number[] };
    for (let load = 0; load < LOADS; load++) {
      times.few.push(await timeToFirstRows(browser, few));
      times.many.push(await timeToFirstRows(browser, many));
    }
    const [small, large] = [quantile(times.few, 0.5), quantile(times.many, 0.5)];
    console.log(
      `First rows, median of ${LOADS}: ${small.toFixed(0)} ms with ${FEW} items, ` +
        `${large.toFixed(0)} ms with ${MANY} (${(large / small).toFixed(2)}x)`,
    );

    const frameMs = await idleFrameMs(page);
    console.log(`A frame of an empty page: ${frameMs.toFixed(1)} ms`);
    await page.goto(`${many.url}/queue`);
    await expect(page.locator(ROW).first()).toBeVisible();
    for (const [name, from] of Object.entries({ top: 0, middle: 0.5 })) {
      for (const step of STEPS) {
        const figures = await scrollDown(page, from + step / 1000, step, frameMs);
        console.log(`Scrolling ${MANY} items near the ${name}, ${step} px a frame: ${figures}`);
      }
    }
  } finally {
    await Promise.all(hubs.map((hub) => hub.stop()));
  }
});
