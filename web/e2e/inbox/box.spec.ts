import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { Hub } from "../support/hub.ts";
import { ask, box, button, chips, expect, openInbox, pasteImage, PNG, test } from "./fixtures.ts";

const QUESTION = { title: "Details", prompt: "Tell me more." };
const LARGEST = 5 * 1024 * 1024;

interface Result {
  value: string;
  attachments: { name: string; type: string; size: number; data: string }[];
}

test(
  "files come by button, drop and paste, and one over 5 MB is refused",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    await openInbox(page, `${hub.url}/inbox`);
    const result = ask<Result>(asker, "get_multiline_input", QUESTION);
    await box(page).fill("See these");
    await pasteImage(page);
    await expect(chips(page).locator("img")).toHaveJSProperty("naturalWidth", 64);

    const chooser = page.waitForEvent("filechooser");
    await button(page, "Attach files").click();
    await (
      await chooser
    ).setFiles([
      { name: "wrong.png", mimeType: "image/png", buffer: PNG },
      { name: "full.bin", mimeType: "application/octet-stream", buffer: Buffer.alloc(LARGEST) },
      { name: "over.bin", mimeType: "application/octet-stream", buffer: Buffer.alloc(LARGEST + 1) },
    ]);
    await expect(page.getByRole("alert")).toHaveText(
      "over.bin is over 5 MB, and was not attached.",
    );

    const dataTransfer = await page.evaluateHandle(() => {
      const data = new DataTransfer();
      data.items.add(new File(["a,b"], "表.csv", { type: "text/csv" }));
      return data;
    });
    await box(page).dispatchEvent("drop", { dataTransfer });
    await button(page, "Remove wrong.png").click();
    await expect(chips(page)).toContainText(["image.png", "full.bin", "表.csv"]);
    await page.keyboard.press("ControlOrMeta+Enter");

    const { value, attachments } = await result;
    expect(value).toBe("See these");
    expect(attachments).toMatchObject([
      { name: "image.png", type: "image/png" },
      { name: "full.bin", size: LARGEST },
      { name: "表.csv", type: "text/csv", size: 3, data: btoa("a,b") },
    ]);
  },
);

test(
  "an answer does not go without a file whose upload failed",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    await openInbox(page, `${hub.url}/inbox`);
    const result = ask<Result>(asker, "get_multiline_input", QUESTION);
    await page.route("**/files?*", (route) => route.abort(), { times: 1 });
    await page
      .locator("[type=file]")
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
    await button(page, "Send").click();
    await expect(page.getByText("A file was not uploaded.")).toBeVisible();
    await button(page, "Upload a.png again").click();
    await button(page, "Send").click();
    expect((await result).attachments).toMatchObject([{ data: PNG.toString("base64") }]);
  },
);

test(
  "@, #, / and ? are completed by the keyboard",
  { tag: "@slow" },
  async ({ page, db, scratch, folder, connect }) => {
    const files = {
      "shop/src/cart.ts": "",
      "shop/src/cart.test.ts": "",
      "shop/.claude/commands/tidy.md": "Tidy the code",
      "bin/gh": `#!/bin/sh
case "$1" in
  issue) echo '[{"number":12,"title":"The total is wrong","state":"OPEN"}]' ;;
  pr) echo '[{"number":31,"title":"Round the total","state":"OPEN"}]' ;;
esac`,
    };
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(scratch, name);
      await mkdir(path.dirname(file), { recursive: true });
      await writeFile(file, text, { mode: 0o755 });
    }
    execFileSync("git", ["init", "--quiet", folder]);
    const hub = await Hub.start(db, { PATH: `${path.join(scratch, "bin")}:/usr/bin:/bin` });
    try {
      await openInbox(page, `${hub.url}/inbox`);
      const result = ask(await connect(), "get_multiline_input", QUESTION);
      const options = page.getByRole("listbox", { name: "Suggestions" }).getByRole("option");
      await expect(box(page)).toBeFocused();

      await page.keyboard.type("?");
      await expect(options.last()).toContainText("Cancel the question");
      for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
      await page.keyboard.type("tid");
      await expect(options).toContainText(["/tidy"]);
      await page.keyboard.press("Tab");

      await page.keyboard.type("@cart");
      await expect(options).toHaveCount(2);
      const second = await options.nth(1).locator("code").textContent();
      expect(second).toMatch(/^@src\/cart/);
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press("Enter");

      await page.keyboard.type("#");
      await expect(options).toHaveCount(2);
      await options.filter({ hasText: "Round the total" }).click();

      // Esc closes the list and cancels nothing.
      await page.keyboard.type("@");
      await expect(options.first()).toBeVisible();
      await page.keyboard.press("Escape");
      await expect(options).toHaveCount(0);
      await page.keyboard.type(" ok?");
      await page.keyboard.press("ControlOrMeta+Enter");
      expect(await result).toEqual({ action: "submit", value: `/tidy ${second} #31 @ ok?` });
    } finally {
      await hub.stop("SIGKILL");
    }
  },
);
