import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { ask, box, button, expect, openInbox, row, shown, test } from "./fixtures.ts";

test.beforeEach(({ page, hub }) => openInbox(page, `${hub.url}/inbox`));

test("a line is typed at once, under a prompt in Markdown that loads nothing", async ({
  page,
  asker,
}) => {
  const prompt = "Name the **release**. ![chart](https://cdn.example/a.png) <b>raw</b>";
  const result = ask(asker, "get_user_input", { title: "Release", prompt, default_value: "v1" });
  await expect(box(page)).toBeFocused();
  await expect(box(page)).toHaveValue("v1");
  await expect(page.getByRole("form").locator("strong")).toHaveText("release");
  await expect(page.getByRole("form")).toContainText("<b>raw</b>");
  await page.keyboard.type("Autumn\n");
  expect(await result).toEqual({ action: "submit", value: "Autumn" });
  await expect(page.getByRole("region", { name: "Answered" })).toContainText("The agent has it");
});

for (const [type, wrong, right] of [
  ["integer", "1.5", "-3"],
  ["float", "1e999", "-2e3"],
] as const) {
  test(`the form checks the type ${type}`, { tag: "@slow" }, async ({ page, asker }) => {
    const result = ask(asker, "get_user_input", { title: "Size", prompt: "?", input_type: type });
    await box(page).fill(wrong);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText(/^Enter a (whole )?number/);
    await box(page).fill(` ${right} `);
    await page.keyboard.press("ControlOrMeta+Enter");
    expect(await result).toEqual({ action: "submit", value: right });
  });
}

test(
  "a choice is made by digits and arrows, and carries a note",
  { tag: "@slow" },
  async ({ page, asker }) => {
    const question = { prompt: "Which?", choices: ["SQLite", "Postgres", "MySQL"] };
    const one = ask(asker, "get_user_choice", { title: "Store", ...question });
    await shown(page, "Store");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toHaveText("Choose one, or write a note.");
    for (const key of ["3", "ArrowUp", "Tab"]) await page.keyboard.press(key);
    await page.keyboard.type("version 17");
    await page.keyboard.press("Enter");
    expect(await one).toEqual({ action: "submit", selections: ["Postgres"], note: "version 17" });

    const several = { title: "Drivers", allow_multiple: true, default_values: ["SQLite"] };
    const many = ask(asker, "get_user_choice", { ...several, ...question });
    await shown(page, "Drivers");
    for (const key of ["1", "2", "ArrowDown", "Space", "Enter"]) await page.keyboard.press(key);
    expect(await many).toEqual({ action: "submit", selections: ["Postgres", "MySQL"] });
  },
);

test(
  "a confirmation is given or declined, and a message acknowledged",
  { tag: "@slow" },
  async ({ page, asker }) => {
    const labels = { message: "Sure?", confirm_label: "Ship", cancel_label: "Hold" };
    const yes = ask(asker, "show_confirmation_dialog", { title: "Staging", ...labels });
    await shown(page, "Staging");
    await expect(button(page, "Hold")).toBeVisible();
    await button(page, "Ship").click();
    expect(await yes).toEqual({ confirmed: true });

    const no = ask(asker, "show_confirmation_dialog", { title: "Production", ...labels });
    await shown(page, "Production");
    await page.keyboard.press("Escape");
    expect(await no).toEqual({ confirmed: false });
    await expect(row(page, "History", "Production")).toContainText("Declined");

    const seen = ask(asker, "show_info_message", { title: "Built", message: "All green." });
    await shown(page, "Built");
    await page.keyboard.press("Enter");
    expect(await seen).toEqual({ acknowledged: true });
  },
);

test("a password reaches the agent, and no draft, storage or file", async ({
  page,
  asker,
  scratch,
}) => {
  const secret = "correct-horse-battery";
  const carriers: string[] = [];
  page.on("request", (request) => {
    if (request.postData()?.includes(secret)) carriers.push(path.basename(request.url()));
  });
  const result = ask(asker, "get_user_input", {
    title: "Key",
    prompt: "?",
    input_type: "password",
  });
  await expect(box(page)).toHaveAccessibleDescription(/model will see this password/);
  await box(page).fill(secret);
  await page.evaluate(() => dispatchEvent(new Event("pagehide")));
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
    secret,
  );
  expect(await page.content()).not.toContain(secret);
  await page.keyboard.press("Enter");
  expect(await result).toEqual({ action: "submit", value: secret });

  await expect(page.getByText("A password, which is not kept")).toBeVisible();
  expect(carriers).toEqual(["answer"]);
  const entries = await readdir(scratch, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  expect(files.map(({ name }) => name)).toContain("loopback.db");
  for (const { parentPath, name } of files)
    expect((await readFile(path.join(parentPath, name))).includes(secret), name).toBe(false);
});

test(
  "Esc cancels, but not during a composition, and history keeps the draft",
  { tag: "@slow" },
  async ({ page, context, asker }) => {
    const result = ask(asker, "get_multiline_input", { title: "Notes", prompt: "?" });
    await box(page).fill("Half a thought");
    const devtools = await context.newCDPSession(page);
    await devtools.send("Input.imeSetComposition", {
      text: "ni",
      selectionStart: 2,
      selectionEnd: 2,
    });
    await page.keyboard.press("Escape");
    await devtools.send("Input.insertText", { text: "你" });
    await page.keyboard.type("!");
    await page.keyboard.press("Escape");
    expect(await result).toEqual({ action: "cancel", value: null });

    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await expect(page.getByLabel("Your unsent text")).toHaveValue("Half a thought你!");
  },
);
