import type { ItemPage } from "@loopback/api";
import { expect, test } from "./support/fixtures.ts";

test("a report holds what was typed and where", async ({ open, page, widget, hub, app }) => {
  await open();
  await page.evaluate(() => history.pushState(null, "", "/cart?step=2"));
  await widget.pick(page.locator("#pay"));
  await widget.title.fill("  支払い fails  ");
  await page.getByRole("textbox", { name: "Details" }).fill("Line one\nLine two");
  await page.getByRole("combobox", { name: "Type" }).selectOption("ux");
  await page.getByRole("combobox", { name: "Severity" }).selectOption("p0");

  expect(await hub.item(await widget.send())).toMatchObject({
    project: "shop",
    title: "支払い fails",
    body: "Line one\nLine two",
    type: "ux",
    severity: "p0",
    source: "widget",
    trusted: true,
    route: "/cart",
    url: `${app.url}/cart?step=2`,
    dom_selector: "#pay",
    extra: {
      element_html: '<button id="pay">Pay</button>',
      viewport: "1440x900",
      user_agent: await page.evaluate(() => navigator.userAgent),
    },
  });
});

test("too short a title is pointed out", async ({ open, page, widget }) => {
  await open();
  await widget.pick(page.locator("#pay"));
  await widget.title.fill(" a ");
  await widget.sendButton.click();
  await expect(page.getByRole("alert")).toContainText("at least three characters");
  await expect(widget.title).toBeFocused();
});

test("Escape keeps the words for next time, and Cancel discards them", async ({
  open,
  page,
  widget,
}) => {
  await open();
  await widget.pick(page.locator("#pay"));
  await widget.title.fill("Half a thought");
  await page.keyboard.press("Escape");
  await widget.pick(page.locator("#pay"));
  await expect(widget.title).toHaveValue("Half a thought");
  await page.getByRole("button", { name: "Cancel" }).click();
  await widget.pick(page.locator("#pay"));
  await expect(widget.title).toBeEmpty();
});

test("with the hub down the text is kept, and is sent once it is back", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await open();
  await widget.pick(page.locator("#pay"));
  await hub.stop();
  await widget.title.fill("Typed in the dark");
  await widget.title.press("Enter");
  await expect(page.getByRole("alert")).toContainText(`The hub at ${hub.url} did not answer`);
  await expect(widget.title).toHaveValue("Typed in the dark");

  await hub.restart();
  expect((await hub.item(await widget.send())).title).toBe("Typed in the dark");
});

test("a retry after a lost answer files nothing twice", async ({ open, page, widget, hub }) => {
  const attempts: unknown[] = [];
  await page.route("**/ingest", async (route) => {
    const request = route.request();
    attempts.push([request.headers()["idempotency-key"], request.postData()]);
    const response = await route.fetch();
    await (attempts.length === 1 ? route.abort("connectionreset") : route.fulfill({ response }));
  });
  await open();
  await widget.pick(page.locator("#pay"));
  await widget.title.fill("Only once");
  await widget.sendButton.click();
  await expect(page.getByRole("alert")).toContainText("Not sent");
  await page.evaluate(() => console.log("The page moves on between the attempts."));
  await widget.send();

  expect(attempts[1]).toEqual(attempts[0]);
  expect((await hub.json<ItemPage>("/feedback")).total).toBe(1);

  await widget.report(page.locator("#pay"), "Only once");
  expect((await hub.json<ItemPage>("/feedback")).total).toBe(2);
});

test("the hub's reason for a refusal is shown", async ({ open, page, widget, tag }) => {
  await open(undefined, { head: tag.replace("shop", "p".repeat(101)) });
  await widget.pick(page.locator("#pay"));
  await widget.title.fill("Refused");
  await widget.title.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/project.*100/);
});
