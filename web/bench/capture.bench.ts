// What recording costs the app, against a request to a server on this machine.
import { expect, test } from "../e2e/widget/support/capture.ts";

const ROUNDS = 15;
const REQUESTS = 40;
const CALLS = 3000;

/** The browser's own functions, kept before the widget wraps them. */
const KEEP_ORIGINALS = `<script>
  const network = fetch.bind(window);
  const answered = Promise.resolve(new Response());
  let isOffline = false;
  window.bench = { goOffline: (is) => (isOffline = is), logged: 0 };
  window.fetch = bench.fetch = (...args) => (isOffline ? answered : network(...args));
  console.log = bench.log = () => bench.logged++;
</script>`;

interface Bench {
  goOffline: (isOffline: boolean) => void;
  fetch: typeof fetch;
  log: typeof console.log;
  logged: number;
}

// The wrapper's cost is far below a request's jitter, so it is also timed around a call that does nothing.
test("a wrapped fetch and a wrapped console.log", async ({ open, tag, page, app, capture }) => {
  let served = 0;
  app.route("/ping", (_, response) => response.end(String(++served)));
  await open(undefined, { head: KEEP_ORIGINALS + tag });

  const { request, wrappedRequest, fetchCost, logCost, logged } = await page.evaluate(
    async ({ rounds, requests, calls }) => {
      const { bench } = window as unknown as { bench: Bench };
      const times = new Map<string, number[]>();
      async function time(name: string, count: number, call: (n: number) => unknown) {
        const start = performance.now();
        for (let n = 0; n < count; n++) await call(n);
        times.set(name, [...(times.get(name) ?? []), (performance.now() - start) / count]);
      }
      const median = (name: string) => times.get(name)!.sort((a, b) => a - b)[rounds >> 1]!;
      const order = { id: 81, lines: [{ name: "Ethiopia", qty: 2 }], paid: false };

      for (let round = 0; round < rounds; round++) {
        bench.goOffline(true);
        await time("bare call", calls, () => bench.fetch("/ping"));
        await time("wrapped call", calls, () => fetch("/ping"));
        await time("bare log", calls, (n) => bench.log("order %d", n, order));
        await time("wrapped log", calls, (n) => console.log("order %d", n, order));
        bench.goOffline(false);
        await time("bare request", requests, async () => (await bench.fetch("/ping")).text());
        await time("wrapped request", requests, async () => (await fetch("/ping")).text());
      }
      return {
        request: median("bare request"),
        wrappedRequest: median("wrapped request"),
        fetchCost: median("wrapped call") - median("bare call"),
        logCost: median("wrapped log") - median("bare log"),
        logged: bench.logged,
      };
    },
    { rounds: ROUNDS, requests: REQUESTS, calls: CALLS },
  );

  const share = (ms: number) =>
    `${(ms * 1000).toFixed(1)} µs, ${((ms / request) * 100).toFixed(2)}% of a local request`;
  console.log(
    `A local request: ${request.toFixed(2)} ms bare, ${wrappedRequest.toFixed(2)} ms wrapped`,
  );
  console.log(`Wrapping fetch adds ${share(fetchCost)}`);
  console.log(`Wrapping console.log adds ${share(logCost)}`);

  expect([served, logged]).toEqual([2 * ROUNDS * REQUESTS, 2 * ROUNDS * CALLS]);
  const item = await capture();
  expect(item.network).toHaveLength(15);
  expect(item.console.at(-1)).toContain(`order ${CALLS - 1} {"id": 81`);
});
