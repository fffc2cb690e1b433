import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { expect, test as base } from "../widget/support/fixtures.ts";
import { bundleBrowserSdk, dsnOf, program, reported, runNode, runPython } from "./support.ts";

const test = base.extend<{ backend: string; sdkTag: string }>({
  backend: async ({ hub }, use) => {
    const env = { SENTRY_SPOTLIGHT: `${hub.url}/sentry/shop/stream` };
    const child = spawn(process.execPath, [program("backend.js")], { env });
    const [port] = (await once(child.stdout, "data")) as [Buffer];
    await use(`http://127.0.0.1:${port.toString().trim()}`);
    child.kill();
  },
  sdkTag: async ({ app }, use) => {
    app.answer("/sentry.js", 200, await bundleBrowserSdk(), {
      "Content-Type": "text/javascript; charset=utf-8",
    });
    await use('<script src="/sentry.js"></script>');
  },
});

test("a thousand repeats from @sentry/node are one item", async ({ hub }) => {
  await runNode("storm.js", { SENTRY_DSN: dsnOf(hub) });
  const [item] = await reported(hub, 1);
  expect(item).toMatchObject({
    title: expect.stringMatching(/^RangeError: There is no order \d+$/),
    type: "backend",
    trusted: true,
    occurrences: 1000,
    comments: [],
    attachments: [{ name: "orders.csv" }],
    exception: { breadcrumbs: [{ category: "job", message: "Sending receipts" }] },
  });
  const [top] = item!.exception!.chain[0]!.frames;
  expect(top).toMatchObject({ file: program("storm.js"), function: "findOrder" });
  expect(top!.source.find(({ line }) => line === top!.line)?.text).toContain(
    "throw new RangeError",
  );
});

for (const variable of ["SENTRY_DSN", "SENTRY_SPOTLIGHT"]) {
  test(`Python's sentry-sdk reports by ${variable}`, async ({ hub }) => {
    const target = variable === "SENTRY_DSN" ? dsnOf(hub) : `${hub.url}/sentry/shop/stream`;
    await runPython("job.py", { [variable]: target, SHOP_PASSWORD: "open sesame" });
    const [item] = await reported(hub, 1);
    expect(item).toMatchObject({ title: "ValueError: cannot refund order 17", occurrences: 2 });
    const text = await hub.cli("show", item!.id, "--markdown");
    for (const part of ["job.py:14 (refund)", "Caused by KeyError: 'card'", "job: Refunding"]) {
      expect(text).toContain(part);
    }
    expect(JSON.stringify(item)).not.toContain("sesame");
    expect(await readFile(item!.attachments![0]!.path, "utf8")).toBe("one line");
  });
}

test("@sentry/browser reports an error and a user's words from a foreign page", async ({
  hub,
  page,
  open,
  sdkTag,
  pageErrors,
}) => {
  const script = `<script>
    Sentry.init({ dsn: "${dsnOf(hub)}" });
    console.info("The basket is open");
    function total(basket) { return basket.lines.length; }
  </script>`;
  await open('<button onclick="total({})">Total</button>', {
    head: sdkTag + script,
    host: "shop.test",
  });
  await page.getByRole("button", { name: "Total" }).click();
  const [error] = await reported(hub, 1);
  expect(pageErrors.splice(0)).toHaveLength(1);
  expect(error).toMatchObject({
    title: "TypeError: Cannot read properties of undefined (reading 'length')",
    type: "ui",
    trusted: false,
  });
  expect(error!.exception!.chain[0]!.frames[0]!.function).toBe("total");
  expect(error!.exception!.breadcrumbs[0]?.message).toBe("The basket is open");

  await page.evaluate('Sentry.captureFeedback({ message: "The total is blank", name: "Ada" })');
  const [words] = await reported(hub, 2);
  expect(words).toMatchObject({ title: "The total is blank", type: "ux", extra: { name: "Ada" } });
});

for (const grounds of ["trace id", "method, path and time"]) {
  test(`a pin reaches the server's line by ${grounds}`, async ({
    hub,
    page,
    open,
    tag,
    sdkTag,
    widget,
    backend,
    agent,
  }) => {
    const tracing = `${sdkTag}<script>Sentry.init({
      dsn: "${dsnOf(hub)}",
      integrations: [Sentry.browserTracingIntegration()],
      tracePropagationTargets: ["/api/"],
    })</script>`;
    // The button is marked as Svelte marks an element in development.
    await open(
      `<button id="pay" onclick="fetch('${backend}/api/pay', { method: 'POST' })
        .then((response) => (this.textContent = 'Pay: ' + response.status))">Pay</button>
      <script>pay.__svelte_meta = { loc: { file: "src/Pay.svelte", line: 7, column: 2 } }</script>`,
      { head: grounds === "trace id" ? tag + tracing : tag },
    );
    await page.getByRole("button", { name: "Pay" }).click();
    const button = page.getByRole("button", { name: "Pay: 500" });
    await button.waitFor();
    const id = await widget.report(button, "Paying fails");
    await reported(hub, 1);

    const { content } = await agent.client.callTool({
      name: "loopback_next_feedback",
      arguments: { project: "shop", agent: "codex" },
    });
    const [{ text }] = content as [{ text: string }];
    for (const part of [
      id,
      "src/Pay.svelte:7 (Pay)",
      `POST ${backend}/api/pay → 500`,
      `matched by ${grounds}`,
      "backend.js:9 (charge)",
      ">    9 |   return order.card.number;",
    ]) {
      expect(text).toContain(part);
    }
  });
}
