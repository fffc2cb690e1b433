import { Widget } from "../widget/support/widget.ts";
import { button, dialog, expect, openLive, PHONE, rows, STAGING, test } from "./fixtures.ts";

test("the widget files on the dashboard, covers no control and keeps its keys", async ({
  page,
  hub,
}) => {
  const other = await hub.file();
  // A count makes the launcher wider.
  await hub.file({ project: "loopback", route: "/queue" });
  const widget = new Widget(page);
  await openLive(page, "/queue");
  await expect(widget.launcher).toHaveAccessibleName(/1 unresolved/);
  const launcher = (await widget.launcher.boundingBox())!;
  const covered = await page.evaluate(
    ({ x, y, width, height }) =>
      [...document.querySelectorAll("main, nav, a, button")]
        .filter((element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          return left < x + width && right > x && top < y + height && bottom > y;
        })
        .map((element) => element.outerHTML),
    launcher,
  );
  expect(covered).toEqual([]);

  await page.keyboard.press("j");
  await widget.pick(page.getByRole("link", { name: "Insights" }));
  await page.keyboard.type("gi c ? s1 d x");
  const id = await widget.send();
  expect(await hub.item(id)).toMatchObject({
    project: "loopback",
    title: "gi c ? s1 d x",
    route: "/queue",
    trusted: true,
  });
  expect((await hub.item(other.id)).updated_at).toBe(other.updated_at);
  await expect(page).toHaveURL("/queue");
  await expect(page.locator("#root dialog")).toHaveCount(0);
  await expect(rows(page)).toHaveCount(3);
});

test.describe("on a phone", { tag: "@slow" }, () => {
  test.use(PHONE);

  test("the menu leads to the views, and to the widget", async ({ page, hub }) => {
    await hub.file({ project: "billing" });
    await hub.file({}, { Origin: STAGING });
    await openLive(page, "/queue");
    const opener = button(page, "Menu, 1 awaiting acceptance");
    const menu = dialog(page, "Menu");
    await opener.tap();
    await menu.getByRole("link", { name: "billing 1" }).tap();
    await expect(page).toHaveURL("/queue?project=billing");
    await expect(menu).toBeHidden();
    await expect(page.getByRole("main")).toBeFocused();

    const widget = new Widget(page);
    await opener.tap();
    await button(page, "Give feedback on Loopback").tap();
    await expect(widget.bar).toBeVisible();
  });
});
