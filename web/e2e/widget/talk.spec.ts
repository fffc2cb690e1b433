// The conversation on a pin, between the reporter and an agent.
import { expect, ON_PAY, test } from "./support/fixtures.ts";
import { pinOf } from "./support/pins.ts";

const TITLE = "Pay is dead";
const QUESTION = "Which <b>card</b> did you use?";

test("a question shows on the pin, and a reply drafted before a reload wakes the agent", async ({
  open,
  page,
  widget,
  agent,
}) => {
  await open();
  const id = await widget.report(page.locator("#pay"), TITLE);
  const [pin, card] = [pinOf(page, TITLE), widget.card(TITLE)];
  await expect(pin).toBeVisible();
  await agent.call("loopback_add_comment", { id, author: "codex", body: "Between agents" });
  const asking = agent.call("loopback_ask_reporter", { id, question: QUESTION, wait_seconds: 50 });

  await expect(pin).toHaveAccessibleName(`Open, with a question: ${TITLE}`);
  await expect(widget.launcher).toHaveAccessibleName(/with a question/);
  await widget.toasts.getByRole("button", { name: "Answer" }).click();
  await expect(card.getByRole("log")).toContainText(QUESTION);
  await expect(card).not.toContainText("Between agents");
  await page.keyboard.type("The company");

  await page.reload();
  await pin.click();
  await expect(card.getByRole("textbox", { name: "Your reply" })).toHaveValue("The company");
  // As Safari tells of the Enter that ends a composition.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.dispatchKeyEvent", {
    type: "keyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await page.keyboard.type(" Visa");
  await page.keyboard.press("Enter");
  expect(await asking).toMatchObject({ reply: { kind: "reply", body: "The company Visa" } });
  await expect(card.getByRole("log")).toContainText(/You replied.*The company Visa/);
  await expect(card.getByRole("textbox", { name: "Your note" })).toBeEmpty();
  await expect(pin).toHaveAccessibleName(`Open: ${TITLE}`);
});

test("a note is said once though its answer is lost, and a fix is reopened, then confirmed", async ({
  open,
  page,
  widget,
  hub,
  agent,
}) => {
  await open();
  const id = await widget.report(page.locator("#pay"), TITLE);
  const card = widget.card(TITLE);
  const press = (name: string) => card.getByRole("button", { name }).click();
  await pinOf(page, TITLE).click();
  await expect(card.getByRole("button")).toHaveText(["Add note", ""]);

  await page.route(
    "**/messages",
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await card.getByRole("textbox").fill("Only on Safari");
  await press("Add note");
  await expect(card.getByRole("alert")).toContainText("Your words are kept");
  await press("Add note");
  await expect(card.getByRole("textbox")).toBeEmpty();
  await expect(card.getByRole("listitem")).toHaveText([/Only on Safari/]);

  await card.getByRole("textbox").fill("Still dead");
  await agent.call("loopback_update_status", { id, status: "fixed" });
  await press("Reopen");
  await expect(card.getByRole("log")).toContainText(/You reopened it.*Still dead/);
  expect((await hub.item(id)).status).toBe("open");

  await agent.call("loopback_update_status", { id, status: "fixed" });
  await press("Confirm fix");
  await widget.expectColour(TITLE, "green");
  await expect(card.getByRole("button")).toHaveText(["Reopen", "Add note", ""]);
});

test("an untrusted reporter's words wait for a person, even after the item is accepted", async ({
  open,
  page,
  widget,
  hub,
  agent,
}) => {
  await open(undefined, { host: "staging.test" });
  const id = await widget.report(page.locator("#pay"), TITLE);
  const card = widget.card(TITLE);
  await expect(card).toContainText("loopback accept");
  await expect(card.getByRole("textbox")).toHaveCount(0);

  await hub.cli("accept", id);
  await agent.call("loopback_ask_reporter", { id, question: QUESTION });
  await card.getByRole("textbox", { name: "Your reply" }).fill("A Visa");
  await card.getByRole("button", { name: "Reply" }).click();
  await expect(card.getByRole("log")).toContainText(/A Visa.*waits for a person/);
  expect(JSON.stringify(await agent.call("loopback_get_feedback", { id }))).not.toContain("A Visa");

  await hub.cli("accept", id);
  await expect(card.getByRole("log")).not.toContainText("waits for a person");
  expect(JSON.stringify(await agent.call("loopback_get_feedback", { id }))).toContain("A Visa");
});

test("a browser that did not file the item is shown no conversation", async ({
  open,
  page,
  widget,
  hub,
  agent,
}) => {
  const { id } = await hub.file({ title: TITLE, ...ON_PAY });
  await agent.call("loopback_ask_reporter", { id, question: QUESTION });
  await open();
  await pinOf(page, TITLE).click();
  await expect(widget.card(TITLE)).toContainText("the browser that filed this report");
  await expect(widget.card(TITLE)).not.toContainText(QUESTION);
  await expect(widget.card(TITLE).getByRole("textbox")).toHaveCount(0);
});
