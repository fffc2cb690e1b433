import { button, expect, openLive, section, test, titles } from "./fixtures.ts";

const TOKEN = "a-token-for-this-test-alone";

test.use({ hubEnv: { LOOPBACK_TOKEN: TOKEN } });

test("the token is given once, and a cookie then carries reads, writes and pushes", async ({
  page,
  hub,
}) => {
  expect((await page.request.get("/queue")).status()).toBe(401);

  await openLive(page, `/queue?project=shop&token=${TOKEN}`);
  await expect(page).toHaveURL("/queue?project=shop");
  expect(await page.evaluate(() => document.cookie)).toBe("");

  const { id } = await hub.file();
  await titles(page).click();
  await page.getByRole("textbox", { name: "Comment" }).fill("Sent by cookie.");
  await button(page, "Add comment").click();
  await expect(section(page, "Trail").getByRole("listitem")).toContainText(["Sent by cookie."]);
  expect((await hub.item(id)).comments).toMatchObject([{ body: "Sent by cookie." }]);
});

test("without its cookie a write is refused, and the text is kept", async ({
  page,
  context,
  hub,
}) => {
  await openLive(page, `/queue/${(await hub.file()).id}?token=${TOKEN}`);
  const comment = page.getByRole("textbox", { name: "Comment" });
  await comment.fill("Still here.");
  await context.clearCookies();
  await button(page, "Add comment").click();
  await expect(page.getByRole("alert")).toContainText(/token/i);
  await expect(comment).toHaveValue("Still here.");
});
