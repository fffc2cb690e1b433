import { ask, box, button, expect, openInbox, pending, row, shown, test } from "./fixtures.ts";

test("two agents ask at once, are answered in reverse order, and each gets its own", async ({
  page,
  hub,
  connect,
}) => {
  const [one, two] = [
    await connect({}, { name: "planner" }),
    await connect({}, { name: "tester" }),
  ];
  await openInbox(page, `${hub.url}/inbox`);
  const first = ask(one, "get_user_input", { title: "Branch", prompt: "Which?" });
  await box(page).fill("ma");
  const second = ask(two, "get_user_input", { title: "Port", prompt: "Which?" });
  await expect(row(page, "To answer", "Port")).toContainText(/tester.*shop/);
  await expect(row(page, "To answer", "Branch")).toContainText("planner");
  // The newcomer has taken neither the focus nor the keys.
  await page.keyboard.type("in");
  await expect(box(page)).toHaveValue("main");

  await row(page, "To answer", "Port").click();
  await page.keyboard.type("8080\n");
  expect(await second).toEqual({ action: "submit", value: "8080" });
  await shown(page, "Branch");
  await page.keyboard.press("Enter");
  expect(await first).toEqual({ action: "submit", value: "main" });
});

test(
  "an Enter meant for the last question does not confirm the next",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    await page.clock.install();
    await openInbox(page, `${hub.url}/inbox`);
    void ask(asker, "get_user_input", { title: "Name", prompt: "?" });
    await box(page).fill("x");
    const drop = ask(asker, "show_confirmation_dialog", { title: "Drop", message: "All tables?" });
    await expect(row(page, "To answer", "Drop")).toBeVisible();

    await page.keyboard.down("Control");
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.keyboard.down("Enter");
    // The page's time moves in small steps, so the next question is caught as it appears.
    await expect
      .poll(async () => {
        await page.clock.runFor(10);
        return page.getByRole("form", { name: "Drop" }).isVisible();
      })
      .toBe(true);
    await page.keyboard.up("Enter");
    await page.keyboard.down("Enter");
    await page.clock.resume();
    await shown(page, "Drop");
    // Still held, and then bare.
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await page.keyboard.up("Control");
    await page.keyboard.press("Enter");

    await page.keyboard.press("Escape");
    expect(await drop).toEqual({ confirmed: false });
  },
);

test(
  "the first answer wins, and what was being typed stays to be copied",
  { tag: "@slow" },
  async ({ page, context, hub, asker }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await openInbox(page, `${hub.url}/inbox`);
    const result = ask(asker, "get_multiline_input", { title: "Plan", prompt: "?" });
    await box(page).fill("A slower answer");
    await hub.cli("ask", "answer", (await pending(hub))[0]!.id, "From the terminal");
    expect(await result).toEqual({ action: "submit", value: "From the terminal" });
    await expect(page.getByRole("region", { name: "Answered" })).toContainText("From the terminal");

    void ask(asker, "get_user_input", { title: "Next", prompt: "?" });
    await expect(row(page, "To answer", "Next")).toBeVisible();
    await expect(page.getByLabel("Your unsent text")).toBeFocused();
    await button(page, "Copy").click();
    await expect(button(page, "Copied")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("A slower answer");
  },
);

test(
  "another page tells of a question in a toast, its title and the navigation",
  { tag: "@slow" },
  async ({ page, hub, asker }) => {
    void ask(asker, "show_info_message", { title: "Earlier", message: "." });
    await page.goto(`${hub.url}/queue`);
    await expect(page).toHaveTitle(/^\(1\) /);
    void ask(asker, "get_user_input", { title: "Region", prompt: "?" });
    await expect(page.getByRole("region", { name: "Notifications" })).toContainText("asks: Region");
    await expect(page).toHaveTitle(/^\(2\) /);
    await expect(page.getByRole("link", { name: "Inbox 2" })).toBeVisible();
    await button(page, "Answer").click();
    await shown(page, "Region");

    await page.goBack();
    await expect(page.getByRole("form")).toBeHidden();
    await page.keyboard.type("gn");
    await shown(page, "Earlier");
  },
);
