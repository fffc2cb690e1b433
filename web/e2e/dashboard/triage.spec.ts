import { holdRequests } from "../support/hold.ts";
import { button, expect, openLive, rows, setStatus, test, titles } from "./fixtures.ts";
import { inspect } from "./inspect.ts";
import { choose, cursor, fileInOrder, notifications, press, row } from "./queue.ts";
import { fillQueue } from "./sample.ts";

test("the keyboard moves, changes, undoes and opens", async ({ page, hub }) => {
  const [, second] = await fileInOrder(hub, 3);
  await page.goto("/queue");
  await expect(rows(page)).toHaveCount(3);
  await press(page, "j", "j", "ArrowDown", "j", "k");
  await expect(cursor(page)).toHaveText("Row 2");

  await press(page, "p", "0");
  await expect(titles(page)).toHaveText(["Row 2", "Row 1", "Row 3"]);
  await press(page, "t", "2");
  await expect(row(page, "Row 2")).toContainText("Backend");
  await press(page, "s", "6");
  await expect(titles(page)).toHaveText(["Row 1", "Row 3"]);
  await expect(cursor(page)).toHaveText("Row 1");
  const changed = { severity: "p0", type: "backend", status: "wontfix" };
  expect(await hub.item(second!.id)).toMatchObject(changed);

  await press(page, "ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+z");
  await expect(titles(page)).toHaveText(["Row 1", "Row 2", "Row 3"]);
  expect(await hub.item(second!.id)).toMatchObject({ severity: "p2", type: "ui", status: "open" });

  await press(page, "Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Row 1");
});

test("a selection changes together, and Undo spares what changed since", async ({ page, hub }) => {
  const [first] = await fileInOrder(hub, 5);
  await openLive(page, "/queue");
  await expect(rows(page)).toHaveCount(5);
  const selection = page.getByRole("group", { name: "Selection" });
  await press(page, "j", "Shift+J", "Shift+J", "Shift+K");
  await expect(selection).toContainText("2 selected");
  await press(page, "Escape");
  await expect(selection).toBeHidden();

  await row(page, "Row 1").getByRole("checkbox").check();
  await row(page, "Row 3")
    .getByRole("checkbox")
    .click({ modifiers: ["Shift"] });
  await button(page, "Status").click();
  await choose(page, "Triaged");
  await expect(notifications(page)).toContainText("Set 3 items to Triaged.");
  await expect(button(page, "Triaged 3")).toBeVisible();

  await setStatus(hub, first!, "fixed");
  await button(page, "Undo").click();
  await expect(notifications(page)).toContainText("Undone for 2 items. Left 1 item unchanged");
  await expect(rows(page)).toContainText(["Fixed", "Open", "Open", "Open", "Open"]);
});

test("a change shows at once, and is taken back if the hub does not make it", async ({
  page,
  hub,
}) => {
  await fileInOrder(hub, 2);
  await page.goto("/queue");
  await expect(rows(page)).toHaveCount(2);
  let hold: (fail: () => Promise<void>) => void;
  const held = new Promise<() => Promise<void>>((resolve) => (hold = resolve));
  await page.route("/bulk", (route) => hold(() => route.abort()));
  await press(page, "j", "x", "s", "6");
  await expect(row(page, "Row 1")).toContainText("Won’t fix");
  await expect(cursor(page)).toHaveText("Row 2");

  const fail = await held;
  await fail();
  await expect(notifications(page)).toContainText("Not changed. The hub did not answer.");
  await expect(row(page, "Row 1")).toContainText("Open");
  await expect(row(page, "Row 1").getByRole("checkbox")).toBeChecked();
});

test("the cursor and Select all reach past the fetched rows @slow", async ({ page, hub }) => {
  await fileInOrder(hub, 130);
  await page.goto("/queue");
  await expect(row(page, "Row 1")).toBeVisible();
  const letRowsCome = await holdRequests(page, /\/feedback\?.*offset=[1-9]/);
  await press(page, ...Array<string>(105).fill("j"));
  await expect(cursor(page)).toHaveText("Row 100");

  letRowsCome();
  await expect(row(page, "Row 101")).toBeVisible();
  await press(page, ...Array<string>(20).fill("j"));
  await expect(cursor(page)).toHaveText("Row 120");
  await expect(cursor(page)).toBeInViewport();

  await press(page, "ControlOrMeta+a");
  await expect(page.getByText("130 selected")).toBeVisible();
  await press(page, "s", "6");
  await expect(page.getByText("All clear")).toBeVisible();
  await press(page, "ControlOrMeta+z");
  await expect(button(page, "Open 130")).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [375, 1440]) {
    test.describe(`${colorScheme}, ${width} wide`, () => {
      test.use({ colorScheme, viewport: { width, height: 812 }, hasTouch: width === 375 });

      test("selections and chips are accessible @slow", async ({ page, hub, agent }) => {
        await fillQueue(hub, agent);
        const selection = page.getByRole("group", { name: "Selection" });
        await page.goto("/queue?view=all");
        await expect(rows(page)).toHaveCount(9);
        await press(page, "j", "j");
        await inspect(page, "cursor", cursor(page));
        await rows(page).nth(2).getByRole("checkbox").check();
        await press(page, "Shift+J");
        await inspect(page, "selection", selection);

        await page.goto("/queue?project=shop&status=fixed&severity=p0&route=/checkout");
        await inspect(page, "chips", rows(page));

        await page.goto("/queue?view=awaiting");
        await rows(page).getByRole("checkbox").check();
        await inspect(page, "awaiting", selection);
      });
    });
  }
}
