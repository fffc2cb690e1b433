import {
  STAGING,
  button,
  expect,
  openLive,
  rows,
  section,
  setStatus,
  test,
  titles,
} from "./fixtures.ts";
import { cursor, notifications, press, row } from "./queue.ts";

const FROM_STAGING = { Origin: STAGING };

test("a waiting report is marked, easy to find, and accepted alone", async ({ page, hub }) => {
  await hub.file({ title: "From this machine" });
  const { id } = await hub.file({ title: "From staging" }, FROM_STAGING);
  await page.goto("/queue");
  await expect(titles(page)).toHaveText(["From this machine"]);
  await expect(button(page, "Open 1")).toBeVisible();
  await button(page, "All").click();
  await expect(rows(page).filter({ hasText: "Awaiting acceptance" })).toContainText([
    "From staging",
  ]);

  await page.getByRole("link", { name: "1 awaiting acceptance" }).click();
  await expect(titles(page)).toHaveText(["From staging"]);
  await titles(page).click();
  await expect(section(page, "Awaiting acceptance")).toContainText(STAGING);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await button(page, "Accept").click();
  await expect(section(page, "Awaiting acceptance")).toBeHidden();
  expect((await hub.item(id)).trusted).toBe(true);
  expect((await hub.file({}, FROM_STAGING)).trusted).toBe(false);
});

test("accepting can also allow the origin", async ({ page, hub }) => {
  const { id } = await hub.file({}, FROM_STAGING);
  await page.goto(`/queue/${id}`);
  await page.getByRole("checkbox", { name: `Also trust later reports from ${STAGING}` }).check();
  await button(page, "Accept").click();
  await expect(section(page, "Awaiting acceptance")).toBeHidden();
  expect((await hub.file({}, FROM_STAGING)).trusted).toBe(true);
});

for (const [source, headers] of Object.entries<Record<string, string>>({
  "a sandboxed frame": { Origin: "null" },
  "behind a proxy": { "X-Forwarded-For": "203.0.113.7" },
})) {
  test(`a report from ${source} is accepted, with no origin to allow`, async ({ page, hub }) => {
    const { id } = await hub.file({}, headers);
    await page.goto(`/queue/${id}`);
    await expect(button(page, "Accept")).toBeVisible();
    await expect(page.getByRole("checkbox")).toHaveCount(0);
    await button(page, "Accept").click();
    await expect(section(page, "Awaiting acceptance")).toBeHidden();
    expect((await hub.item(id)).trusted).toBe(true);
  });
}

test("a dismissed report stays untrusted and stops waiting", async ({ page, hub }) => {
  const { id } = await hub.file({}, FROM_STAGING);
  await page.goto("/queue?view=awaiting");
  await titles(page).click();
  await section(page, "Awaiting acceptance").getByRole("button", { name: "Dismiss" }).click();
  await expect(section(page, "Awaiting acceptance")).toBeHidden();
  expect(await hub.item(id)).toMatchObject({ status: "wontfix", trusted: false });

  await page.goBack();
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
});

test("waiting reports are decided one by one, or together", async ({ page, hub }) => {
  const file = (title: string) => hub.file({ title }, FROM_STAGING);
  const [last, triaged] = [await file("Last"), await file("Triaged already")];
  const [spam, good] = [await file("Spam"), await file("Good")];
  await setStatus(hub, triaged, "triaged");
  await page.goto("/queue?view=awaiting");
  await expect(rows(page)).toHaveCount(4);
  await expect(rows(page).first()).toContainText(STAGING);

  await press(page, "j", "a", "d");
  await expect(titles(page)).toHaveText(["Triaged already", "Last"]);
  await expect(cursor(page)).toHaveText("Triaged already");
  expect(await hub.item(good.id)).toMatchObject({ status: "open", trusted: true });
  expect(await hub.item(spam.id)).toMatchObject({ status: "wontfix", trusted: false });

  await press(page, "ControlOrMeta+a");
  await page.getByRole("group", { name: "Selection" }).getByText("Accept").click();
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
  await expect(notifications(page)).toContainText("Accepted 2 items.");
  await button(page, "Undo").click();
  await expect(rows(page)).toHaveCount(2);
  expect((await hub.item(last.id)).trusted).toBe(false);

  await row(page, "Last").getByRole("button", { name: "Accept" }).click();
  await expect(titles(page)).toHaveText(["Triaged already"]);
  expect((await hub.item(last.id)).trusted).toBe(true);
});

test("acceptance in a terminal shows on the open page", async ({ page, hub }) => {
  const { id } = await hub.file({}, FROM_STAGING);
  await openLive(page, `/queue/${id}`);
  await expect(section(page, "Awaiting acceptance")).toBeVisible();
  await hub.cli("accept", id);
  await expect(section(page, "Awaiting acceptance")).toBeHidden();
});
