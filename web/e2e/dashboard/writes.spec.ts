import { button, connection, expect, openLive, section, test } from "./fixtures.ts";

test("a comment joins the trail, by button or by keyboard", async ({ page, hub }) => {
  const { id } = await hub.file();
  await page.goto(`/queue/${id}`);
  const comment = page.getByRole("textbox", { name: "Comment" });
  await expect(button(page, "Add comment")).toBeDisabled();

  await comment.fill("Only on Safari.");
  await button(page, "Add comment").click();
  await expect(comment).toHaveValue("");
  await comment.fill("And on Firefox.");
  await comment.press("Control+Enter");

  const entries = section(page, "Trail").getByRole("listitem");
  await expect(entries).toContainText(["Only on Safari.", "And on Firefox."]);
  expect((await hub.item(id)).comments).toMatchObject([
    { author: "human", body: "Only on Safari." },
    { author: "human", body: "And on Firefox." },
  ]);
});

test("the keys that end a composition in Safari neither save nor cancel an edit", async ({
  page,
  hub,
}) => {
  const { id } = await hub.file({ title: "Typed" });
  await page.goto(`/queue/${id}`);
  await button(page, "Edit the title").click();
  await page.keyboard.type(" in");
  const devtools = await page.context().newCDPSession(page);
  for (const key of ["Enter", "Escape"]) {
    await devtools.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key,
      windowsVirtualKeyCode: 229,
    });
  }
  await page.keyboard.type(" full");
  await expect(page.getByRole("textbox", { name: "Title" })).toHaveValue("Typed in full");
  expect((await hub.item(id)).title).toBe("Typed");
});

test("status, severity and type change by key or by button, and can be undone", async ({
  page,
  hub,
}) => {
  const { id } = await hub.file();
  const choose = (name: string) => page.getByRole("option", { name }).click();
  await openLive(page, `/queue/${id}`);
  await button(page, "Status: Open").click();
  await choose("Triaged");
  await expect(button(page, "Status: Triaged")).toBeFocused();
  await page.keyboard.press("p");
  await choose("Critical");
  await expect(button(page, "Severity: Critical")).toBeVisible();
  await page.keyboard.press("t");
  await choose("Backend");
  await expect(button(page, "Type: Backend")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(button(page, "Type: UI")).toBeVisible();
  expect(await hub.item(id)).toMatchObject({ status: "triaged", severity: "p0", type: "ui" });

  await page.keyboard.press("m");
  await page.keyboard.type("Checked on a phone.");
  await button(page, "Add with a status…").click();
  await choose("Verified");
  await expect(section(page, "Trail").getByRole("listitem").last()).toContainText(
    /Triaged → Verified.*Checked on a phone/s,
  );
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("");
});

test("the title and the description are edited in place", async ({ page, hub }) => {
  const { id } = await hub.file({ title: "Pay" });
  const heading = page.getByRole("heading", { level: 1 });
  await page.goto(`/queue/${id}`);
  await heading.click();
  await page.keyboard.type(" never mind");
  await page.keyboard.press("Escape");
  await expect(button(page, "Edit the title")).toBeFocused();
  await button(page, "Restore").click();
  await expect(page.getByRole("textbox", { name: "Title" })).toHaveValue(/ never mind$/);
  await page.keyboard.press("Escape");

  await page.keyboard.press("e");
  await page.keyboard.type(" fails");
  await page.keyboard.press("Enter");
  await expect(heading).toHaveText("Pay fails");
  await page.keyboard.press("Shift+E");
  await page.keyboard.type("On **Safari**");
  await page.keyboard.press("Control+Enter");
  await expect(section(page, "Description").locator("strong")).toHaveText("Safari");
  expect(await hub.item(id)).toMatchObject({ title: "Pay fails", body: "On **Safari**" });

  await button(page, "Edit the description").click();
  await page.getByRole("textbox", { name: "Description" }).clear();
  await button(page, "Save").click();
  await expect(section(page, "Description")).toContainText("None yet.");
});

test("a comment whose answer was lost is added once", { tag: "@slow" }, async ({ page, hub }) => {
  const { id } = await hub.file();
  await page.goto(`/queue/${id}`);
  await page.route("**/comment", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const comment = page.getByRole("textbox", { name: "Comment" });
  await comment.fill("Once");
  await button(page, "Add comment").click();
  await expect(section(page, "Trail").getByRole("alert")).toContainText("did not answer");

  await page.reload();
  await button(page, "Add comment").click();
  await expect(comment).toHaveValue("");
  expect((await hub.item(id)).comments).toHaveLength(1);

  await comment.fill("Once");
  await button(page, "Add comment").click();
  await expect(section(page, "Trail").getByRole("listitem")).toHaveCount(2);
});

test("a refused write keeps the text and gives the hub's reason", async ({ page, hub }) => {
  await page.goto(`/queue/${(await hub.file()).id}`);
  const tooLong = "word ".repeat(2001);

  const comment = page.getByRole("textbox", { name: "Comment" });
  await comment.fill(tooLong);
  await button(page, "Add comment").click();
  await expect(section(page, "Trail").getByRole("alert")).toContainText(
    /comment was not saved.*10,?000/s,
  );
  await expect(comment).toHaveValue(tooLong);

  await button(page, "Edit the title").click();
  const title = page.getByRole("textbox", { name: "Title" });
  await title.fill("w".repeat(201));
  await title.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "title was not saved" })).toContainText(
    "200",
  );
  await expect(title).toHaveValue("w".repeat(201));
});

test("a comment typed while the hub is down is sent once it is back", async ({ page, hub }) => {
  const { id } = await hub.file();
  await openLive(page, `/queue/${id}`);
  const comment = page.getByRole("textbox", { name: "Comment" });
  await comment.fill("Do not lose this.");

  await hub.stop();
  await expect(connection(page)).toHaveText("Offline");
  await button(page, "Add comment").click();
  await expect(section(page, "Trail").getByRole("alert")).toContainText("The hub did not answer.");
  await expect(comment).toHaveValue("Do not lose this.");

  await hub.restart();
  await button(page, "Add comment").click();
  await expect(comment).toHaveValue("");
  expect((await hub.item(id)).comments).toMatchObject([{ body: "Do not lose this." }]);
});

test("drafts outlive a live update and a reload", async ({ page, hub }) => {
  const { id } = await hub.file();
  await openLive(page, `/queue/${id}`);
  const title = page.getByRole("textbox", { name: "Title" });
  const comment = page.getByRole("textbox", { name: "Comment" });
  await button(page, "Edit the title").click();
  await title.fill("Half a title");
  await comment.fill("Half a comment");

  await hub.json(`/feedback/${id}`, { method: "PATCH", body: JSON.stringify({ title: "Theirs" }) });
  await expect(page.getByRole("status").filter({ hasText: "Someone changed" })).toContainText(
    "Theirs",
  );
  await expect(comment).toBeFocused();
  await expect(comment).toHaveValue("Half a comment");
  await expect(title).toHaveValue("Half a title");

  await page.reload();
  await expect(title).toHaveValue("Half a title");
  await expect(comment).toHaveValue("Half a comment");
});
