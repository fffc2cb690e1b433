// Nothing that a person wrote is lost, and nothing is filed twice.
import type { Item, ItemPage } from "@loopback/api";
import type { Page, Route } from "@playwright/test";
import type { Hub } from "../support/hub.ts";
import { expect, PAY_BUTTON, test } from "./support/fixtures.ts";
import type { Widget } from "./support/widget.ts";

async function attach({ form }: Widget, name: string): Promise<void> {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(name) };
  await form.locator("input[type=file]").setInputFiles(file);
  await expect(form).toContainText(name);
}

/** Waits until the page has nothing left to send, and gives all that the hub then holds. */
async function settledItems(page: Page, hub: Hub): Promise<Item[]> {
  await expect.poll(() => page.evaluate('localStorage["loopback:pending:shop"]')).toBeUndefined();
  const { items } = await hub.json<ItemPage>("/feedback");
  return Promise.all(items.map(({ id }) => hub.item(id)));
}

function filesOf({ attachments = [] }: Item): string[] {
  return attachments.map(({ name }) => name).filter((name) => !name.startsWith("screenshot"));
}

/** Lets the request through, and keeps the hub's answer from the page. */
async function loseAnswer(route: Route): Promise<void> {
  await route.fetch();
  await route.abort("connectionreset");
}

test("a draft survives a reload in mid-sentence, with its evidence and files", async ({
  open,
  page,
  widget,
  hub,
  context,
}) => {
  await open();
  await page.evaluate(() => console.error("Only before the reload"));
  await widget.pick(page.locator("#pay"));
  await attach(widget, "trace.txt");
  await page.getByRole("button", { name: "Remove browser" }).click();
  await widget.unfold();
  await page.getByRole("textbox", { name: "What happened" }).fill("Nothing at all");
  await widget.title.pressSequentially("Pay does");
  await page.reload();
  await expect(widget.title).toHaveValue("Pay does");

  const otherTab = await context.newPage();
  await otherTab.goto(page.url());
  await otherTab.getByRole("button", { name: /^Loopback/ }).click();
  await otherTab.close();

  await widget.typeAndSend(" nothing");
  const items = await settledItems(page, hub);
  expect(items).toMatchObject([
    {
      title: "Pay does nothing",
      body: "Nothing at all",
      dom_selector: "#pay",
      console: [expect.stringContaining("Only before the reload")],
    },
  ]);
  expect(items[0]!.extra.user_agent).toBeUndefined();
  expect(filesOf(items[0]!)).toEqual(["trace.txt"]);
  await page.reload();
  await widget.pick(page.locator("#pay"));
  await expect(widget.title).toBeEmpty();
});

for (const [tabs, host] of Object.entries({ "share a lock": "127.0.0.1", "have none": "a.test" })) {
  test(`a report outlasts the hub and its tab, and tabs that ${tabs} send it once`, async ({
    open,
    page,
    widget,
    hub,
    context,
  }) => {
    await open(PAY_BUTTON, { host });
    await widget.pick(page.locator("#pay"));
    await attach(widget, "trace.txt");
    await hub.stop();
    await widget.title.fill("Typed in the dark");
    await widget.title.press("Enter");
    await expect(page.getByText("1 report waiting for the hub")).toBeVisible();
    await expect(page.getByText(`The hub at ${hub.url} did not answer`)).toBeVisible();
    const url = page.url();
    await page.close();

    await hub.restart();
    const others = await Promise.all([context.newPage(), context.newPage(), context.newPage()]);
    await Promise.all(others.map((tab) => tab.goto(url)));
    const items = await settledItems(others[0], hub);
    expect(items).toMatchObject([{ title: "Typed in the dark" }]);
    expect(filesOf(items[0]!)).toEqual(["trace.txt"]);
  });
}

test("lost answers file nothing twice, and a like report is still a new one", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await page.route("**/ingest", loseAnswer);
  await page.route("**/attachments?name=trace.txt", loseAnswer, { times: 1 });
  await open();
  await widget.pick(page.locator("#pay"));
  await attach(widget, "trace.txt");
  await widget.title.fill("Only once");
  await widget.sendButton.click();
  await expect(page.getByText("1 report waiting for the hub")).toBeVisible();
  await page.unroute("**/ingest");
  await page.reload();

  expect((await settledItems(page, hub)).map(filesOf)).toEqual([["trace.txt"]]);
  await expect(page.getByText("waiting for the hub")).toBeHidden();

  // A hub that is busy has not refused.
  const headers = { "Access-Control-Allow-Origin": "*" };
  const busy = { status: 503, headers, json: { ok: false, error: "The store is busy." } };
  await page.route("**/ingest", (route) => route.fulfill(busy));
  await widget.report(page.locator("#pay"), "Only once");
  await expect(page.getByText("The store is busy.")).toBeVisible();
  await page.unroute("**/ingest");
  expect(await settledItems(page, hub)).toHaveLength(2);
});

test("a refused report comes back with the reason, to be mended", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await open();
  await widget.pick(page.locator("#pay"));
  await widget.title.fill("Too much to say");
  await attach(widget, "trace.txt");
  await widget.unfold();
  const happened = page.getByRole("textbox", { name: "What happened" });
  await happened.fill("word ".repeat(2100));
  await happened.press("Control+Enter");
  await expect(page.getByText("The hub refused “Too much to say”")).toBeVisible();

  await page.reload();
  await page.getByRole("button", { name: "Edit" }).click();
  await expect(page.getByRole("alert")).toContainText(/body.*10,?000/);
  await expect(happened).toHaveValue("word ".repeat(2100));
  await happened.fill("In short");
  await widget.send();
  const items = await settledItems(page, hub);
  expect(items).toMatchObject([{ title: "Too much to say", body: "In short" }]);
  expect(filesOf(items[0]!)).toEqual(["trace.txt"]);
  await expect(page.getByText("The hub refused")).toBeHidden();
});

test("a file that the hub refuses is named, and its report stands", async ({
  open,
  page,
  widget,
  hub,
}) => {
  // Once a person has accepted an untrusted report, its reporter may add nothing.
  await page.route("**/attachments?name=trace.txt", async (route) => {
    await hub.cli("accept", /reporter\/([^/]+)/.exec(route.request().url())![1]!);
    await route.continue();
  });
  await open(PAY_BUTTON, { host: "a.test" });
  await widget.pick(page.locator("#pay"));
  await attach(widget, "trace.txt");
  await widget.title.fill("From afar");
  await widget.send();
  await expect(page.getByText("“From afar” was filed without trace.txt")).toBeVisible();
  expect((await settledItems(page, hub)).map(filesOf)).toEqual([[]]);
});

test("with no storage a report waits in the page, and says so", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "sessionStorage", "localStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  });
  await open();
  await widget.pick(page.locator("#pay"));
  await hub.stop();
  await widget.title.fill("Held in memory");
  await widget.title.press("Enter");
  await expect(page.getByText("Keep this page open")).toBeVisible();
  await hub.restart();
  await expect(widget.pin("Held in memory")).toBeVisible();
});
