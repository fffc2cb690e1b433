// What pins cost a scrolling page, and how soon one shows another process's write.
import type { Page } from "@playwright/test";
import { expect, ON_PAY, test } from "../e2e/widget/support/fixtures.ts";
import { pinOf } from "../e2e/widget/support/pins.ts";
import { digest } from "../widget/src/locator/digest.ts";
import { watchMainThread } from "./main-thread.ts";

const PINS = 200;
const FRAMES = 300;
const WRITES = 60;
const ROWS = Array.from(
  { length: PINS },
  (_, index) => `<li style="height: 40px">Order ${1000 + index} <button>Ship</button></li>`,
).join("");

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;
}

/** Scrolls down and up, a step in each frame. */
async function scrollThrough(page: Page, scroller: string) {
  const { busySeconds } = await watchMainThread(page);
  const before = await busySeconds();
  const { gaps, furthest } = await page.locator(scroller).evaluate(async (element, frames) => {
    const gaps: number[] = [];
    let furthest = 0;
    let last = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < frames; frame++) {
      element.scrollTop += frame < frames / 2 ? 40 : -40;
      furthest = Math.max(furthest, element.scrollTop);
      const now = await new Promise(requestAnimationFrame);
      gaps.push(now - last);
      last = now;
    }
    return { gaps, furthest };
  }, FRAMES);
  expect(furthest).toBe(20 * FRAMES);
  return { gaps, busyMs: (((await busySeconds()) - before) * 1000) / FRAMES };
}

for (const [name, scroller, style] of [
  ["the page", "html", ""],
  ["a container", "#orders", "height: 700px; overflow: auto"],
] as const) {
  test(`scrolling ${name} with ${PINS} pins`, async ({ open, page, widget, hub }) => {
    await open(`<ul id="orders" style="${style}">${ROWS}</ul>`);
    await widget.expectConnection("Live");
    await scrollThrough(page, scroller);
    const bare = await scrollThrough(page, scroller);

    // One anchor comes from the widget, and the others are the same for their own rows.
    const first = await hub.item(await widget.report(page.locator("li button").first(), "Pin 0"));
    const { path } = first.extra.anchor as { path: object[] };
    for (let index = 1; index < PINS; index++) {
      const row = { css: "#orders > li", has: [digest(`Order ${1000 + index}`)] };
      const anchor = { path: [row, path[1]] };
      await hub.file({ title: `Pin ${index}`, route: "/", extra: { anchor } });
    }
    await page.reload();
    await expect(page.locator("loopback-widget .pin")).toHaveCount(PINS);
    await page.locator("li").last().scrollIntoViewIfNeeded();
    await expect(pinOf(page, `Pin ${PINS - 1}`)).toBeInViewport();
    await page.locator(scroller).evaluate((element) => element.scrollTo(0, 0));
    await scrollThrough(page, scroller);
    const pinned = await scrollThrough(page, scroller);

    const frameMs = quantile(bare.gaps, 0.5);
    const describe = ({ gaps, busyMs }: typeof bare) =>
      `p95 frame ${quantile(gaps, 0.95).toFixed(1)} ms, main thread's CPU ${busyMs.toFixed(2)} ms a frame, ` +
      `${gaps.filter((gap) => gap > 1.5 * frameMs).length} of ${FRAMES} frames dropped`;
    const ratio = quantile(pinned.gaps, 0.95) / quantile(bare.gaps, 0.95);
    console.log(`Scrolling ${name}, no pins: ${describe(bare)}`);
    console.log(`Scrolling ${name}, ${PINS} pins: ${describe(pinned)} (${ratio.toFixed(2)}x)`);
  });
}

test("from another process's write to the pin's change", async ({ open, page, hub, agent }) => {
  const { id } = await hub.file({ title: "Watched", ...ON_PAY });
  await open();
  const pin = pinOf(page, "Watched");
  await expect(pin).toBeVisible();
  // Both processes read the machine's one clock.
  const delays: number[] = [];
  const calls: number[] = [];
  for (let write = 0; write < WRITES; write++) {
    const status = write % 2 ? "open" : "triaged";
    const change = await pin.evaluateHandle((element) => ({
      at: new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          resolve(Date.now());
        });
        observer.observe(element, { attributeFilter: ["data-status"] });
      }),
    }));
    const start = Date.now();
    await agent.call("loopback_update_status", { id, status });
    calls.push(Date.now() - start);
    delays.push((await change.evaluate(({ at }) => at)) - start);
    await expect(pin).toHaveAttribute("data-status", status);
  }
  console.log(
    `From the start of an agent's call to the pin's change: median ${quantile(delays, 0.5)} ms, ` +
      `p95 ${quantile(delays, 0.95)} ms (the call alone: median ${quantile(calls, 0.5)} ms)`,
  );
});
