// The button in the corner, and the hotkey.
import { expect, PAY_BUTTON, test } from "./support/fixtures.ts";

test("the button is dragged or sent to a corner, stays there, and can be hidden", async ({
  open,
  page,
  widget,
}) => {
  const corner = async () => {
    const { x, y } = (await widget.launcher.boundingBox())!;
    return `${y < 40 ? "top" : y > 800 ? "bottom" : "adrift"}-${x < 40 ? "left" : "right"}`;
  };
  await open();
  await widget.launcher.click();
  await page.getByRole("button", { name: "Move to the next corner" }).click();
  expect(await corner()).toBe("bottom-left");
  await page.keyboard.press("Escape");

  await widget.launcher.hover();
  await page.mouse.down();
  await page.mouse.move(1000, 200, { steps: 4 });
  await page.mouse.up();
  expect(await corner()).toBe("top-right");
  await expect(widget.launcher).toHaveAttribute("aria-expanded", "false");
  await page.reload();
  expect(await corner()).toBe("top-right");

  await widget.launcher.click();
  await page.getByRole("button", { name: "Hide the button" }).click();
  await expect(widget.toasts).toContainText("Alt+Shift+L");
  await page.reload();
  await expect(page.locator("loopback-widget")).toBeAttached();
  await expect(widget.launcher).toBeHidden();
  await page.keyboard.press("Alt+Shift+L");
  await expect(page.locator("loopback-widget .reporting")).toBeAttached();
  await page.keyboard.press("Escape");
  await expect(widget.launcher).toBeVisible();
});

test("the tag can change the hotkey, which works from a frame, and leave the button out", async ({
  open,
  page,
  widget,
  tag,
}) => {
  const head = tag.replace("<script", '<script data-hotkey="Ctrl+Shift+1" data-button="hidden"');
  await open(
    `${PAY_BUTTON}<iframe title="Notes" srcdoc="<input>"></iframe>
    <script>heard = []; addEventListener("keydown", ({ code }) => heard.push(code), true)</script>`,
    { head },
  );
  const reporting = page.locator("loopback-widget .reporting");
  await page.keyboard.press("Alt+Shift+L");
  await page.keyboard.press("Control+Shift+Digit1");
  await expect(reporting).toBeAttached();
  const heard = await page.evaluate<string[]>("heard");
  expect(heard.filter((code) => /Key|Digit/.test(code))).toEqual(["KeyL"]);
  await page.keyboard.press("Escape");
  await expect(reporting).toHaveCount(0);

  await page.frameLocator("iframe").getByRole("textbox").click();
  await page.keyboard.press("Control+Shift+Digit1");
  await expect(reporting).toBeAttached();
  await page.locator("#pay").click({ force: true });
  await widget.title.fill("By hotkey");
  await widget.send();
  await expect(widget.pin("By hotkey")).toBeVisible();
  await expect(widget.launcher).toBeHidden();
});
