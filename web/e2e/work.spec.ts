// `loopback work`, end to end: real pins on the demo shop, the real driver and replay, and a scripted agent.
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Item } from "@loopback/api";
import type { Locator, Page } from "@playwright/test";
import { button, openLive, section, toasts } from "./dashboard/fixtures.ts";
import { inspect } from "./dashboard/inspect.ts";
import { choose, row } from "./dashboard/queue.ts";
import { Agent } from "./support/agent.ts";
import { runLoopback } from "./support/process.ts";
import { findLoopback } from "./support/programs.ts";
import { expectNoViolations } from "./widget/support/axe.ts";
import type { Widget } from "./widget/support/widget.ts";
import { expect, test } from "./work/fixtures.ts";
import { type Edit, script } from "./work/scripted-codex.ts";

const TITLE = "Checkout fails with a gift note";
const CAUSE = "table orders has no column named gift_note";
const FIRST_ROUND = "Round 1 of 5 · the agent is working";
const SECOND_ROUND = "Round 2 of 5 · the agent is working";
const SLOW = { tag: "@slow" };

const FLAG = "INTEGER NOT NULL CHECK (gift_note IN (0, 1))";
const TRUE_FIX = addColumn("TEXT");

function addColumn(type: string): Edit {
  return { file: "schema.sql", from: "  placed_at", to: `  gift_note  ${type},\n  placed_at` };
}

async function pinCheckout(widget: Widget, shopUrl: string): Promise<string> {
  const { page } = widget;
  const orderButton = page.getByRole("button", { name: "Place order" });
  await page.goto(shopUrl);
  await orderButton.click();
  await expect(page.getByText("your order was not placed")).toBeVisible();
  return widget.report(orderButton, TITLE);
}

/** A bug with no failure in it, so that a replay has nothing to check. */
async function pinAnswer(widget: Widget, shopUrl: string, title: string): Promise<string> {
  const { page } = widget;
  await page.goto(shopUrl);
  await page.getByRole("button", { name: "How long do I have to return a bag?" }).click();
  return widget.report(page.getByRole("log").getByText("90 days"), title);
}

async function openCard(widget: Widget, title: string): Promise<Locator> {
  await widget.page.locator("loopback-widget .pins").getByRole("button", { name: title }).click();
  return widget.card(title);
}

function trailOf({ comments = [] }: Item): string {
  return comments.map(({ body }) => body).join("\n");
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function inEveryLook(page: Page, look: (name: string) => Promise<void>): Promise<void> {
  for (const viewport of [
    { width: 375, height: 812 },
    { width: 1440, height: 900 },
  ]) {
    for (const colorScheme of ["dark", "light"] as const) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await look(`${viewport.width}-${colorScheme}`);
    }
  }
}

test("a pin is fixed unattended: the replay sends a false fix back, and a true one turns it green", async ({
  widget,
  demo,
  git,
  codex,
  work,
}) => {
  await work.watch("--in-place");
  const id = await pinCheckout(widget, demo.shopUrl);
  const card = await openCard(widget, TITLE);

  await test.step("the agent gets the report, and takes the note for a flag", async () => {
    const round = await codex.nextRound();
    expect(round).toMatchObject({ item: id, number: 1 });
    expect(round.prompt).toContain(TITLE);
    expect(round.prompt).toContain(CAUSE);
    expect(round.prompt).not.toContain("constraint failed");
    await expect(card).toContainText("Assigned to codex (loopback work)");
    await expect(card).toContainText(FIRST_ROUND);
    await round.edit(addColumn(FLAG));
    round.finish("Fixed: the column is there now.");
  });

  await test.step("the replay's failure comes back to it, and it mends that", async () => {
    const round = await codex.nextRound();
    expect(round).toMatchObject({ item: id, number: 2 });
    // Only a replay of the false fix can have seen this.
    expect(round.prompt).toMatch(/POST \S*\/api\/checkout[^]*500[^]*constraint failed/);
    await expect(card).toContainText(SECOND_ROUND);
    await widget.expectColour(TITLE, "blue");
    expect(await git("rev-list", "--count", "HEAD")).toBe("1");
    await round.edit({ file: "schema.sql", from: FLAG, to: "TEXT" });
    round.finish("Store the gift note as text.");
  });

  await expect(card).toContainText("Verified by replay");
  await widget.expectColour(TITLE, "green");
  await expect(card).not.toContainText("Round");
  await expect(card.getByRole("img", { name: "The page at the end of the replay" })).toBeVisible();

  expect(await git("rev-list", "--count", "HEAD")).toBe("2");
  expect(await git("status", "--porcelain")).toBe("");
  expect(await git("diff", "--numstat", "HEAD~")).toBe("1\t0\tschema.sql");
  const item = await demo.item(id);
  expect(item.links).toMatchObject({ branch: "main", commit: await git("rev-parse", "HEAD") });
  expect(item.progress).toBeUndefined();
  expect(codex.rounds).toHaveLength(2);
});

test(
  "a worktree's replay is evidence, and the pin turns green once the fix is merged",
  SLOW,
  async ({ widget, dashboard, demo, git, codex, work, environment }) => {
    test.slow();
    const id = await pinCheckout(widget, demo.shopUrl);
    const branch = `loopback/${id}`;
    const start = await git("rev-parse", "HEAD");
    const notes = path.join(demo.files, "README.md");
    await writeFile(notes, "Work that is not committed\n");

    const app = `test -f installed && ${script("app.js", findLoopback())} {port}`;
    const ended = work.run("--setup", "touch installed", "--app", app);
    const round = await codex.nextRound();
    expect(await git("-C", round.cwd, "branch", "--show-current")).toBe(branch);
    await round.edit(TRUE_FIX);
    round.finish("Add the column orders.gift_note.");
    expect((await ended).code).toBe(0);

    const item = await demo.item(id);
    expect(item).toMatchObject({
      status: "fixed",
      links: { branch, commit: await git("rev-parse", branch) },
    });
    const proof = item.proofs!.at(-1)!;
    expect(proof).toMatchObject({ outcome: "fixed", evidence_only: true });
    await expect(fetch(proof.origin), "the worktree's app has ended").rejects.toThrow();

    await test.step("the user's checkout is as it was", async () => {
      expect(await git("rev-parse", "HEAD")).toBe(start);
      expect(await git("status", "--porcelain")).toBe("M README.md");
      expect(await readFile(notes, "utf8")).toBe("Work that is not committed\n");
      expect(existsSync(path.join(demo.files, "installed"))).toBe(false);
      expect(await git("diff", "--numstat", start, branch)).toBe("1\t0\tschema.sql");
    });

    const card = await openCard(widget, TITLE);
    await test.step("the pin and the dashboard say what is left to do", async () => {
      await widget.expectColour(TITLE, "pale green");
      await expect(card).toContainText(`once you merge:${branch}`);
      await inspectCard(widget.page, "unmerged");
      await openLive(dashboard, `${demo.hubUrl}/queue/${id}`);
      const verdict = dashboard.getByRole("group", { name: "Is it fixed?" });
      await expect(verdict).toContainText(`Once your own has the branch ${branch}`);
      await expect(verdict).toContainText(`loopback verify ${id}`);
      await inEveryLook(dashboard, (look) => inspect(dashboard, `evidence-${look}`, verdict));
    });

    await git("merge", "--ff-only", branch);
    const verified = await runLoopback(["verify", id, "--db", demo.store], environment);
    expect(verified.stdout).toContain(`${id} is verified, by replay.`);
    await widget.expectColour(TITLE, "green");
    await expect(card).not.toContainText("merge");
  },
);

test(
  "Stop ends a hanging agent, and its item is left alone until somebody touches it",
  SLOW,
  async ({ widget, dashboard, demo, git, codex, work }) => {
    await work.watch("--in-place");
    const id = await pinCheckout(widget, demo.shopUrl);
    await openLive(dashboard, `${demo.hubUrl}/queue/${id}`);
    const hanging = await codex.nextRound();
    await hanging.edit(addColumn(FLAG));

    await test.step("Stop on the item's page keeps the attempt on a branch", async () => {
      const panel = section(dashboard, "Work in progress");
      await expect(panel).toContainText(FIRST_ROUND);
      await button(dashboard, "Stop").click();
      await expect(toasts(dashboard)).toContainText("Stopped.");
      await expect(panel).toBeHidden();
      await expect.poll(() => isAlive(hanging.pid)).toBe(false);
      await expect(section(dashboard, "Trail")).toContainText(`loopback/${id}`);
      await widget.expectColour(TITLE, "amber");
      expect(await git("show", `loopback/${id}:schema.sql`)).toContain(FLAG);
      expect(await git("status", "--porcelain")).toBe("");
      expect(await git("rev-list", "--count", "HEAD")).toBe("1");
      await inspect(dashboard, "stopped", section(dashboard, "Trail"));
    });

    await test.step("a less severe item is taken first, and stopped from the queue", async () => {
      const lesser = await demo.file({ title: "A typo", severity: "p3" });
      const round = await codex.nextRound();
      expect(round.item).toBe(lesser.id);
      await openLive(dashboard, `${demo.hubUrl}/queue`);
      await expect(row(dashboard, "A typo")).toContainText(FIRST_ROUND);
      await row(dashboard, "A typo").getByRole("link").focus();
      await dashboard.keyboard.press("ControlOrMeta+k");
      await choose(dashboard, "Stop the agent");
      await expect.poll(() => isAlive(round.pid)).toBe(false);
      await expect(row(dashboard, "A typo")).toContainText("Open");
      expect(await demo.item(id)).toMatchObject({ status: "open" });
    });

    await test.step("a note on the pin sets the agent going again", async () => {
      const card = await openCard(widget, TITLE);
      await card.getByRole("textbox", { name: "Your note" }).fill("The note is free text");
      await card.getByRole("button", { name: "Add note" }).click();
      const round = await codex.nextRound();
      expect(round.item).toBe(id);
      expect(round.prompt).toContain("The note is free text");

      await openLive(dashboard, `${demo.hubUrl}/queue/${id}`);
      await expect(button(dashboard, "Stop")).toBeVisible();
      await dashboard.keyboard.press("ControlOrMeta+k");
      await choose(dashboard, "Stop the agent");
      await expect.poll(() => isAlive(round.pid)).toBe(false);
    });
  },
);

test(
  "a check verifies what no replay can, and each screen on the way fits and passes axe",
  SLOW,
  async ({ widget, dashboard, demo, codex, work }) => {
    test.setTimeout(360_000);
    const title = "The policy is 30 days";
    await work.watch("--in-place", "--check", "grep -q 'NOT archived' api/assistant.sql");
    const id = await pinAnswer(widget, demo.shopUrl, title);
    const card = await openCard(widget, title);
    const first = await codex.nextRound();
    await openLive(dashboard, `${demo.hubUrl}/insights`);
    const holders = section(dashboard, "Who holds what");
    await expect(holders).toContainText(FIRST_ROUND);
    first.finish("It looks right to me.");
    const second = await codex.nextRound();
    await expect(holders).toContainText(SECOND_ROUND);
    await expect(card).toContainText(SECOND_ROUND);

    await inspectCard(widget.page, "progress");
    for (const [name, route] of Object.entries({
      insights: "/insights",
      queue: "/queue",
      item: `/queue/${id}`,
    })) {
      await openLive(dashboard, demo.hubUrl + route);
      const progress = dashboard.getByText(SECOND_ROUND);
      await inEveryLook(dashboard, (look) => inspect(dashboard, `${name}-${look}`, progress));
    }

    await second.edit({ file: "api/assistant.sql", from: "WHERE", to: "WHERE NOT archived AND" });
    second.finish("Leave archived help pages out.");
    await expect(card).toContainText("Verified by a test command");
    await widget.expectColour(title, "green");
    await inspectCard(widget.page, "command");
    await expect(section(dashboard, "Proof")).toContainText("A test command that failed before");
    const grounds = dashboard.getByText("Verified by a test command").first();
    await inEveryLook(dashboard, (look) => inspect(dashboard, `command-${look}`, grounds));
  },
);

test(
  "in place, an app that is down is named, and no agent is spent on it",
  SLOW,
  async ({ widget, demo, git, codex, work }) => {
    const id = await pinCheckout(widget, demo.shopUrl);
    await demo.stop();

    const { code, stderr } = await work.run("--in-place");
    expect(code).toBe(3);
    expect(stderr).toContain(new URL(demo.shopUrl).origin);
    expect(codex.rounds).toEqual([]);
    expect(await git("rev-list", "--count", "HEAD")).toBe("1");

    const reader = await Agent.connect(demo.store);
    const item = await reader.call("loopback_get_feedback", { id }).finally(() => reader.close());
    expect(item.status).toBe("open");
    expect(item.assignee_agent).toBeUndefined();
  },
);

test(
  "an --app that never starts is reported in its own words",
  SLOW,
  async ({ widget, demo, codex, work }) => {
    const id = await pinCheckout(widget, demo.shopUrl);

    const { code, stderr } = await work.run(
      "--app",
      "echo no vite for port $(({port} * 0)) >&2; exit 127",
    );
    expect(code).toBe(1);
    expect(stderr).toContain("no vite for port 0");
    expect(codex.rounds).toEqual([]);
    const item = await demo.item(id);
    expect(item.status).toBe("open");
    expect(trailOf(item)).toContain("no vite for port 0");
    await widget.expectColour(TITLE, "amber");
  },
);

/** Checks the open card, and leaves its pictures among the test's results. */
function inspectCard(page: Page, name: string): Promise<void> {
  return inEveryLook(page, async (look) => {
    await expectNoViolations(page);
    await page.screenshot({ path: test.info().outputPath(`card-${name}-${look}.png`) });
  });
}
