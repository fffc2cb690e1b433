import { writeFile } from "node:fs/promises";
import path from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { holdRequests } from "../support/hold.ts";
import { expect, PAY_BUTTON, test } from "./support/fixtures.ts";

const FAILING_PAGE = `<button id="pay" onclick="console.error('Card declined'); fetch('/pay')
  .then(() => (this.textContent = 'Failed'))">Pay</button>
  <p id="answer" data-loopback-context='{"run_id": "run_81f2"}'>Ninety days</p>
  <script>answer.__svelte_meta = { loc: { file: "src/Answer.svelte", line: 7 } }</script>`;

/** Drops a file from disk on a corner of the page, away from the form. */
async function dropFile(page: Page, folder: string, name: string): Promise<void> {
  const file = path.join(folder, name);
  await writeFile(file, `Content of ${name}`);
  const system = await page.context().newCDPSession(page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await system.send("Input.dispatchDragEvent", { type, x: 900, y: 20, data });
  }
  await expect(page.getByRole("button", { name: `Remove ${name}` })).toBeVisible();
}

async function pastePicture(page: Page): Promise<void> {
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext("2d");
    await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
  });
  await page.keyboard.press("ControlOrMeta+V");
  await expect(page.getByRole("button", { name: "Remove image.png" })).toBeVisible();
}

test("a report holds what was typed and where", async ({ open, page, widget, hub, app }) => {
  await open();
  await page.evaluate(() => history.pushState(null, "", "/cart?step=2"));
  await widget.pick(page.locator("#pay"));
  await expect(widget.form.getByRole("textbox")).toHaveCount(1);
  await widget.title.fill("  支払い <b>fails</b>  ");
  await widget.unfold();
  await page.getByRole("textbox", { name: "What happened" }).fill("Line one\nLine two");
  await page.getByRole("textbox", { name: "What you expected" }).fill("A receipt");
  await page.getByRole("textbox", { name: "Steps" }).fill("1. Add 2.5 kg\n\n- Press Pay");
  const type = page.getByRole("combobox", { name: "Type" });
  await expect(type.getByRole("option")).toHaveText(["UI", "Backend", "Usage", "UX"]);
  await type.selectOption("ux");
  await page.getByRole("combobox", { name: "Severity" }).selectOption("p0");

  expect(await hub.item(await widget.send())).toMatchObject({
    project: "shop",
    title: "支払い <b>fails</b>",
    body: "Line one\nLine two\n\nExpected: A receipt",
    repro_steps: ["Add 2.5 kg", "Press Pay"],
    type: "ux",
    severity: "p0",
    source: "widget",
    trusted: true,
    route: "/cart",
    url: `${app.url}/cart?step=2`,
    dom_selector: "#pay",
    extra: { element_html: '<button id="pay">Pay</button>', viewport: "1440x900" },
  });
});

test("Enter sends, but not a short title and not in mid-composition", async ({
  open,
  page,
  widget,
  hub,
}) => {
  await open();
  await widget.pick(page.locator("#pay"));
  await widget.title.fill(" a ");
  await widget.sendButton.click();
  await expect(page.getByRole("alert")).toContainText("at least three characters");
  await expect(widget.title).toBeFocused();

  await widget.title.fill("Pay ");
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", {
    text: "しっぱい",
    selectionStart: 4,
    selectionEnd: 4,
  });
  for (const key of ["Enter", "Escape"]) {
    await ime.send("Input.dispatchKeyEvent", { type: "keyDown", key, windowsVirtualKeyCode: 229 });
  }
  await ime.send("Input.insertText", { text: "失敗" });
  await expect(widget.sendButton).toBeEnabled();
  expect((await hub.item(await widget.typeAndSend("!"))).title).toBe("Pay 失敗!");
});

test("Escape keeps the words and files for next time, and Cancel discards them", async ({
  scratch,
  open,
  page,
  widget,
}) => {
  await open();
  await widget.pick(page.locator("#pay"));
  await widget.title.fill("Half a thought");
  await dropFile(page, scratch, "notes.txt");
  await page.keyboard.press("Escape");
  await widget.pick(page.locator("h1"));
  await expect(widget.title).toHaveValue("Half a thought");
  await expect(widget.form).toContainText("notes.txt");
  await page.getByRole("button", { name: "Cancel" }).click();
  await widget.pick(page.locator("#pay"));
  await expect(widget.title).toBeEmpty();
  await expect(widget.form).not.toContainText("notes.txt");
});

test("each attached part can be read, removed and restored, and the type follows", async ({
  open,
  page,
  widget,
  hub,
  app,
}) => {
  app.answer("/pay", 500, "<i>no such column</i>");
  await open(FAILING_PAGE);
  await page.locator("#pay").click();
  await expect(page.locator("#pay")).toHaveText("Failed");
  await widget.startPicking();
  await page.locator("#answer").hover();
  await expect(widget.aimLabel).toContainText("Answerp#answer");
  await page.locator("#answer").click();
  const press = (name: string) => widget.form.getByRole("button", { name }).click();
  const fold = widget.form.getByRole("button", { name: /^Details/ });

  await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
  await expect(widget.form).toContainText("500 GET /pay<i>no such column</i>");
  await expect(widget.form).toContainText("src/Answer.svelte:7");
  await press("1 error");
  await expect(widget.form).toContainText("Card declined");
  await expect(fold).toContainText("Usage");
  await press("Remove run context");
  await expect(fold).toContainText("Backend");
  await press("Remove failed requests");
  await expect(fold).toContainText("UI");
  for (const part of ["screenshot", "source", "console", "recorded steps", "element", "browser"]) {
    await press(`Remove ${part}`);
  }
  await press("Restore browser");
  await expect(widget.form.getByRole("button", { name: "Remove browser" })).toBeFocused();

  await widget.title.fill("Words alone");
  const item = await hub.item(await widget.send());
  expect(item).toMatchObject({ type: "ui", attachments: [], extra: { viewport: "1440x900" } });
  expect(JSON.stringify(item)).not.toMatch(/no such column|Card declined|run_81f2|Ninety|svelte/);
});

test("files arrive by paste, drop and button, within the hub's limits", async ({
  scratch,
  open,
  page,
  widget,
  hub,
}) => {
  await open();
  await widget.pick(page.locator("#pay"));
  await pastePicture(page);
  await dropFile(page, scratch, "dropped & 結帳.txt");
  const file = (name: string, bytes: number) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.alloc(bytes, "x"),
  });
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Attach files" }).click(),
  ]);
  const tooLarge = file("huge.log", 10 * 1024 * 1024 + 1);
  await chooser.setFiles([file("chosen.txt", 3), file("regret.txt", 3), tooLarge, file("void", 0)]);
  await expect(page.getByRole("alert")).toContainText(/huge.log is over 10 MB.\svoid is empty/);
  await page.getByRole("button", { name: "Remove regret.txt" }).click();
  await page.getByRole("button", { name: "Remove screenshot" }).click();
  await widget.title.fill("With files");
  const id = await widget.send();

  const attachments = async () => (await hub.item(id)).attachments ?? [];
  await expect
    .poll(attachments)
    .toMatchObject(["image.png", "dropped & 結帳.txt", "chosen.txt"].map((name) => ({ name })));
  const blob = await fetch(`${hub.url}/blob/${id}/${(await attachments())[1]!.id}`);
  expect(await blob.text()).toBe("Content of dropped & 結帳.txt");
});

test("a slow screenshot follows its report, and holds nothing up", async ({
  open,
  page,
  widget,
  hub,
}) => {
  const release = await holdRequests(page, "**/widget.screenshot.js*");
  await open();
  const id = await widget.report(page.locator("#pay"), "No time to wait");
  expect((await hub.item(id)).attachments).toEqual([]);
  release();
  await expect
    .poll(async () => (await hub.item(id)).attachments)
    .toMatchObject([{ name: expect.stringMatching(/^screenshot\./) }]);
});

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(colorScheme, { tag: colorScheme === "dark" ? "@slow" : [] }, () => {
    // Contrast cannot be judged in the middle of a fade.
    test.use({ colorScheme, contextOptions: { reducedMotion: "reduce" } });

    test("axe finds nothing in picking, the form or its notices", async ({
      scratch,
      open,
      page,
      widget,
      app,
    }) => {
      const expectNoViolations = async () => {
        const { violations } = await new AxeBuilder({ page }).include("loopback-widget").analyze();
        expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
      };
      app.answer("/pay", 500, "out of stock");
      await open(`${PAY_BUTTON}<script>fetch("/pay")</script>`);
      await widget.startPicking();
      await widget.press("Tab", "a");
      await expectNoViolations();

      await widget.press("Enter");
      await widget.unfold();
      await dropFile(page, scratch, "notes.txt");
      await expect(widget.form.getByRole("img", { name: "Screenshot" })).toBeVisible();
      await widget.form.getByRole("img", { name: "Screenshot" }).click();
      await expectNoViolations();
      await page.getByRole("button", { name: "Remove requests" }).click();
      await page.getByRole("button", { name: "Browser", exact: true }).click();
      await widget.sendButton.click();
      await expectNoViolations();

      await page.route("**/ingest", (route) => route.abort());
      await widget.title.fill("Waits");
      await page.getByRole("textbox", { name: "What happened" }).fill("Too long. ".repeat(1100));
      await widget.sendButton.click();
      await expect(page.getByText("waiting for the hub")).toBeVisible();
      await expectNoViolations();
      await page.unroute("**/ingest");
      await expect(page.getByText("The hub refused")).toBeVisible();
      await expectNoViolations();
    });
  });
}
