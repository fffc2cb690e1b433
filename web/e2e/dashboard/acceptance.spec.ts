import {
  STAGING,
  button,
  expect,
  openLive,
  rows,
  section,
  select,
  setStatus,
  test,
  titles,
} from "./fixtures.ts";

const FROM_STAGING = { Origin: STAGING };

test("a waiting report is marked, easy to find, and accepted alone", async ({ page, hub }) => {
  await hub.file({ title: "From this machine" });
  const { id } = await hub.file({ title: "From staging" }, FROM_STAGING);
  await page.goto("/queue");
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
  await button(page, "Dismiss").click();
  await expect(select(page, "Status")).toHaveValue("wontfix");
  expect(await hub.item(id)).toMatchObject({ status: "wontfix", trusted: false });

  await page.goBack();
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
});

test("the waiting view pages through triaged and open reports alike", async ({ page, hub }) => {
  await hub.file({ title: "The least severe", severity: "p3" }, FROM_STAGING);
  await setStatus(hub, await hub.file({ title: "Triaged already" }, FROM_STAGING), "triaged");
  await Promise.all(Array.from({ length: 49 }, () => hub.file({}, FROM_STAGING)));
  await page.goto("/queue?view=awaiting");
  await expect(page.getByText("1–50 of 51")).toBeVisible();
  await expect(titles(page).first()).toHaveText("Triaged already");
  await button(page, "Next").click();
  await expect(titles(page)).toHaveText(["The least severe"]);
});

test("acceptance in a terminal shows on the open page", async ({ page, hub }) => {
  const { id } = await hub.file({}, FROM_STAGING);
  await openLive(page, `/queue/${id}`);
  await expect(section(page, "Awaiting acceptance")).toBeVisible();
  await hub.cli("accept", id);
  await expect(section(page, "Awaiting acceptance")).toBeHidden();
});
