import { button, connection, expect, openLive, section, select, test } from "./fixtures.ts";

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

test("the status changes, with a note or without", async ({ page, hub }) => {
  const { id } = await hub.file();
  await page.goto(`/queue/${id}`);

  await select(page, "Status").selectOption("triaged");
  await button(page, "Save status").click();
  await expect(button(page, "Save status")).toBeHidden();
  expect((await hub.item(id)).status).toBe("triaged");

  await select(page, "Status").selectOption("verified");
  await page.getByRole("textbox", { name: "Note" }).fill("Checked on a phone.");
  await button(page, "Save status").click();
  await expect(section(page, "Trail")).toContainText("Checked on a phone.");
  expect(await hub.item(id)).toMatchObject({ status: "verified", resolution: "verified" });
});

test("Cancel leaves the status as it was", async ({ page, hub }) => {
  const { id } = await hub.file();
  await page.goto(`/queue/${id}`);
  await select(page, "Status").selectOption("wontfix");
  await button(page, "Cancel").click();
  await expect(select(page, "Status")).toHaveValue("open");
  expect((await hub.item(id)).comments).toEqual([]);
});

test("a refused write keeps the text and gives the hub's reason", async ({ page, hub }) => {
  await page.goto(`/queue/${(await hub.file()).id}`);
  const tooLong = "word ".repeat(2001);

  const comment = page.getByRole("textbox", { name: "Comment" });
  await comment.fill(tooLong);
  await button(page, "Add comment").click();
  await expect(page.getByRole("alert")).toContainText(/comment was not saved.*10,?000/s);
  await expect(comment).toHaveValue(tooLong);

  const form = page.getByRole("form", { name: "Change the status" });
  await select(page, "Status").selectOption("fixed");
  await form.getByRole("textbox").fill(tooLong);
  await button(page, "Save status").click();
  await expect(form.getByRole("alert")).toContainText(/status was not saved.*5,?000/s);
  await expect(form.getByRole("textbox")).toHaveValue(tooLong);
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

test("drafts outlive a live update and a reload", async ({ page, hub, agent }) => {
  const { id } = await hub.file();
  await openLive(page, `/queue/${id}`);
  const note = page.getByRole("textbox", { name: "Note" });
  const comment = page.getByRole("textbox", { name: "Comment" });
  await select(page, "Status").selectOption("wontfix");
  await note.fill("Half a note");
  await comment.fill("Half a comment");

  await agent.call("loopback_claim_feedback", { id, agent: "codex" });
  await expect(page.getByText("The status is In progress.")).toBeVisible();
  await expect(comment).toBeFocused();
  await expect(comment).toHaveValue("Half a comment");
  await expect(note).toHaveValue("Half a note");

  await page.reload();
  await expect(select(page, "Status")).toHaveValue("wontfix");
  await expect(note).toHaveValue("Half a note");
  await expect(comment).toHaveValue("Half a comment");
});
