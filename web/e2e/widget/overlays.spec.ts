// The app's dialogs and menus stay open while their elements are picked and reported.
import path from "node:path";
import { build, type Rolldown } from "vite";
import { expect, test } from "./support/fixtures.ts";

const DIALOG = `<dialog closedby="any" style="transform: scale(1); overflow: hidden">
  <input aria-label="Street"><button id="save">Save</button></dialog>`;

async function bundleRadixApp(): Promise<string> {
  const entry = path.join(import.meta.dirname, "support/radix-app.tsx");
  const [bundle] = (await build({
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"production"' },
    build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "app" } },
  })) as Rolldown.RolldownOutput[];
  return bundle!.output[0].code;
}

for (const [where, markup] of Object.entries({
  "the page": DIALOG,
  "a shadow root": `<x-modal><template shadowrootmode="open">${DIALOG}</template></x-modal>`,
})) {
  test(`a native modal dialog in ${where}`, async ({ open, page, widget, hub }) => {
    await open(markup);
    const dialog = page.locator("dialog");
    const show = () => dialog.evaluate((element: HTMLDialogElement) => element.showModal());
    await show();
    await dialog.evaluate((element: HTMLDialogElement) =>
      element.addEventListener("focusout", () => element.close()),
    );

    await widget.pressHotkey();
    await page.keyboard.press("Escape");
    await widget.pressHotkey();
    await page.locator("#save").click();
    await expect(widget.form).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("Escape");
    await widget.pick(page.locator("#save"));
    const item = await hub.item(await widget.typeAndSend("Save does nothing"));
    expect(item.dom_selector).toMatch(/#save$/);
    await widget.expectPinOn("Save does nothing", page.locator("#save"));
    await expect(dialog).toBeVisible();

    // The widget outlives the dialog, whether that is closed or removed.
    await page.keyboard.press("Escape");
    await expect(dialog).toBeHidden();
    await widget.launcher.click({ trial: true });
    await show();
    await widget.launcher.click({ trial: true });
    await dialog.evaluate((element) => element.remove());
    await widget.launcher.click({ trial: true });
  });
}

test("a Radix dialog with its focus trap, and a Radix menu", async ({
  open,
  page,
  widget,
  hub,
  app,
}) => {
  app.answer("/app.js", 200, await bundleRadixApp(), { "Content-Type": "text/javascript" });
  await open('<div id="app"></div><script src="/app.js"></script>');

  await page.getByRole("button", { name: "Edit address" }).click();
  const street = page.getByRole("textbox", { name: "Street" });
  await street.fill("Elm");
  await widget.pick(page.locator("#save"));
  await widget.press("Tab", "Shift+Tab");
  expect(await hub.item(await widget.typeAndSend("Save does nothing"))).toMatchObject({
    title: "Save does nothing",
    dom_selector: "#save",
  });
  await expect(street).toBeFocused();
  await expect(street).toHaveValue("Elm");
  await page.keyboard.press("Escape");
  await expect(street).toBeHidden();

  await page.getByRole("button", { name: "Order" }).click();
  await widget.pick(page.locator("#refund"));
  expect((await hub.item(await widget.typeAndSend("Refund fails"))).dom_selector).toBe("#refund");
  await widget.pressHotkey();
  await page.keyboard.press("Escape");
  await page.locator("#repeat").click();
  await expect(page.getByRole("menu")).toBeHidden();
});

test("menus that close on blur, on a press outside, or by the browser's own rules", async ({
  open,
  page,
  widget,
}) => {
  const menu = (id: string, attribute = "hidden") =>
    `<div id="${id}" ${attribute}><button id="in-${id}">Item</button></div>`;
  await open(`<style>#hover:not(:hover) div { display: none }</style>
    <input aria-label="blur" onfocus="blurry.hidden = false" onblur="blurry.hidden = true">
    <button aria-label="press" onclick="pressy.hidden = false">Open</button>
    <button aria-label="popover" popovertarget="poppy">Open</button>
    ${menu("blurry")}${menu("pressy")}${menu("poppy", "popover")}
    <div id="hover">Account${menu("hovering", "")}</div>
    <script>addEventListener("pointerdown", () => (pressy.hidden = true), true)</script>`);

  for (const [opener, id] of Object.entries({
    blur: "blurry",
    press: "pressy",
    popover: "poppy",
  })) {
    const item = page.locator(`#in-${id}`);
    await page.getByLabel(opener).click();
    await widget.pick(item);
    await widget.title.click();
    await widget.typeAndSend(`About ${id}`);
    await expect(item).toBeVisible();

    // The app still learns of a real press elsewhere, even straight after one on the widget.
    await widget.launcher.click();
    await page.locator("h1").click();
    await expect(item).toBeHidden();
  }

  await page.locator("#hover").hover();
  await widget.pressHotkey();
  await page.locator("#in-hovering").click();
  await expect(widget.form).toContainText("button#in-hovering");
});

test("a menu in a frame stays open, and an app cannot take the focus from the form", async ({
  open,
  page,
  widget,
}) => {
  await open(`<input id="greedy" aria-label="Search"><iframe title="Inner" srcdoc="
    <input onfocus='item.hidden = false' onblur='item.hidden = true'><p id='item' hidden>Item</p>"></iframe>`);
  const frame = page.frameLocator("iframe");
  await frame.locator("input").click();
  await widget.pick(frame.locator("#item"));
  await page.locator("#greedy").focus();
  await widget.typeAndSend("Wrong item");
  await expect(frame.locator("#item")).toBeVisible();
  await expect(frame.locator("input")).toBeFocused();

  await page.locator("h1").click();
  await expect(frame.locator("#item")).toBeHidden();
});
