import {
  button,
  connection,
  expect,
  openLive,
  rows,
  section,
  setStatus,
  test,
  titles,
} from "./fixtures.ts";
import { cursor, fileInOrder, press, row } from "./queue.ts";

test("the queue follows a stdio agent", async ({ page, hub, agent }) => {
  await hub.file({ title: "Filed earlier" });
  await openLive(page, "/queue?project=shop");

  const report = { project: "shop", type: "ui", title: "Filed by an agent", severity: "p0" };
  const { id } = await agent.call("loopback_submit_feedback", report);
  await expect(titles(page)).toHaveText(["Filed by an agent", "Filed earlier"]);

  await agent.call("loopback_claim_feedback", { id, agent: "codex" });
  await expect(rows(page).first()).toContainText(/In progress.*codex/);
  await expect(button(page, "In progress 1")).toBeVisible();

  await agent.call("loopback_update_feedback", { id, project: "docs" });
  await expect(titles(page)).toHaveText(["Filed earlier"]);
  await expect(connection(page)).toHaveText("Live");
});

test("rows that come and go above the reader move nothing", async ({ page, hub }) => {
  const [first] = await fileInOrder(hub, 90);
  await openLive(page, "/queue?page=2");
  await expect(row(page, "Row 51")).toBeInViewport();
  await press(page, "j", "j", "x");
  const held = row(page, "Row 52");
  const box = await held.boundingBox();

  await Promise.all(Array.from({ length: 12 }, () => hub.file({ severity: "p0" })));
  await setStatus(hub, first!, "wontfix");
  await expect(held).toHaveAttribute("aria-posinset", "63");
  expect(await held.boundingBox()).toEqual(box);
  await expect(cursor(page)).toHaveText("Row 52");
  await expect(held.getByRole("checkbox")).toBeChecked();
});

test("a row that somebody else finishes hands on the cursor", async ({ page, hub }) => {
  const [first] = await fileInOrder(hub, 2);
  await openLive(page, "/queue");
  await expect(rows(page)).toHaveCount(2);
  await press(page, "j", "x");
  await expect(page.getByRole("group", { name: "Selection" })).toBeVisible();
  await setStatus(hub, first!, "verified");
  await expect(cursor(page)).toHaveText("Row 2");
  await expect(page.getByRole("group", { name: "Selection" })).toBeHidden();
});

test("an item follows a stdio agent", async ({ page, hub, agent }) => {
  const { id } = await hub.file();
  await openLive(page, `/queue/${id}`);

  await agent.call("loopback_add_comment", { id, author: "codex", body: "Looking into it." });
  await expect(section(page, "Trail")).toContainText("Looking into it.");
  await agent.call("loopback_link_change", { id, commit: "9c41e07" });
  await expect(section(page, "Linked change")).toContainText("9c41e07");
  await agent.call("loopback_resolve_feedback", { id, resolution: "verified" });
  await expect(page.getByRole("button", { name: "Status: Verified" })).toBeVisible();
});

test("an item that changed while out of sight is current when reopened", async ({
  page,
  hub,
  agent,
}) => {
  const { id } = await hub.file();
  await openLive(page, "/queue");
  await titles(page).click();
  await expect(page.getByRole("button", { name: "Status: Open" })).toBeVisible();
  await page.goBack();

  await agent.call("loopback_claim_feedback", { id, agent: "codex" });
  await expect(rows(page)).toContainText(["codex"]);
  await titles(page).click();
  await expect(page.getByRole("button", { name: "Status: In progress" })).toBeVisible();
});

test("a lost connection shows, and the page catches up", async ({ page, hub, agent }) => {
  const { id } = await hub.file({ title: "Before the outage" });
  await openLive(page, "/queue");
  await expect(rows(page)).toHaveCount(1);

  await hub.stop("SIGKILL");
  await expect(page.getByRole("alert")).toContainText("Connection lost");
  await expect(titles(page)).toHaveText(["Before the outage"]);
  await agent.call("loopback_update_feedback", { id, title: "During the outage" });

  await hub.restart();
  await expect(titles(page)).toHaveText(["During the outage"]);
  await expect(connection(page)).toHaveText("Live");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("where WebSockets cannot get through, the page polls @slow", async ({ page, hub }) => {
  await page.routeWebSocket(/\/live/, (socket) => socket.close());
  await hub.file();
  await page.goto("/queue");
  await expect(connection(page)).toHaveText("Polling");
  await expect(rows(page)).toHaveCount(1);
  await hub.file();
  await expect(rows(page)).toHaveCount(2);
});

test("twelve tabs all stay live @slow", async ({ context, hub }) => {
  const tabs = [];
  while (tabs.length < 12) {
    const tab = await context.newPage();
    await openLive(tab, "/queue");
    tabs.push(tab);
  }
  await hub.file({ title: "Seen everywhere" });
  for (const tab of tabs) await expect(titles(tab)).toHaveText(["Seen everywhere"]);
});
