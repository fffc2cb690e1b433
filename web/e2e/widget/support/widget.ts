import type { Filed, Pin } from "@loopback/api";
import { expect, type Locator, type Page } from "@playwright/test";

/** Works the widget as a person or a browser-driving agent does: by accessible names. */
export class Widget {
  readonly launcher: Locator;
  readonly form: Locator;
  readonly title: Locator;
  readonly sendButton: Locator;
  readonly toasts: Locator;
  /** The bar that shows while picking. */
  readonly bar: Locator;
  /** The name beside the element that is aimed at. */
  readonly aimLabel: Locator;

  constructor(readonly page: Page) {
    this.launcher = page.getByRole("button", { name: /^Loopback/ });
    this.form = page.getByRole("dialog", { name: "New report" });
    this.title = page.getByRole("textbox", { name: "Title" });
    this.sendButton = page.getByRole("button", { name: "Send" });
    this.toasts = page.locator("loopback-widget").getByRole("status");
    this.bar = page.getByRole("group", { name: "Picking" });
    this.aimLabel = page.locator("loopback-widget .pick-label");
  }

  pin(title: string): Locator {
    return this.page.locator("loopback-widget").getByRole("button", { name: title });
  }

  card(title: string): Locator {
    return this.page.getByRole("dialog", { name: title });
  }

  async startPicking(): Promise<void> {
    await this.launcher.click();
    await this.page.getByRole("button", { name: "Pin feedback on an element" }).click();
    await expect(this.bar).toBeVisible();
  }

  async pressHotkey(): Promise<void> {
    await this.page.keyboard.press("Alt+Shift+L");
    await expect(this.bar).toBeVisible();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Opens the fold of the form. */
  async unfold(): Promise<void> {
    await this.form.getByRole("button", { name: /^Details/ }).click();
  }

  async pick(target: Locator): Promise<void> {
    await this.startPicking();
    // Forced, because a disabled control can be picked too.
    await target.click({ force: true });
    await expect(this.title).toBeFocused();
  }

  /** Presses Send and gives the new item's id. */
  send(): Promise<string> {
    return this.filedBy(() => this.sendButton.click());
  }

  private async filedBy(action: () => Promise<void>): Promise<string> {
    const [response] = await Promise.all([
      this.page.waitForResponse(
        (each) => each.request().method() === "POST" && each.url().endsWith("/ingest"),
      ),
      action(),
    ]);
    await expect(this.form).toBeHidden();
    return ((await response.json()) as Filed).id;
  }

  /** Types a title on whatever has the focus, and sends it with Enter. Gives the new item's id. */
  async typeAndSend(title: string): Promise<string> {
    await expect(this.title).toBeFocused();
    await this.page.keyboard.type(title);
    return this.filedBy(() => this.page.keyboard.press("Enter"));
  }

  async report(target: Locator, title: string): Promise<string> {
    await this.pick(target);
    await this.title.fill(title);
    return this.send();
  }

  async expectConnection(state: "Live" | "Polling" | "Hub offline"): Promise<void> {
    await this.launcher.click();
    await expect(this.page.getByText(state, { exact: true })).toBeVisible();
    await this.launcher.click();
  }

  /** Names the pin's computed colour as a person would, with no knowledge of our tokens. */
  async expectColour(title: string, colour: ReturnType<typeof nameOf>): Promise<void> {
    await expect.poll(async () => nameOf(await backgroundOf(this.pin(title)))).toBe(colour);
  }

  /** Checks that the pin's tip touches the top right corner of the element. */
  async expectPinOn(title: string, target: Locator): Promise<void> {
    const distance = async () => {
      const [pin, box] = await Promise.all([this.pin(title).boundingBox(), target.boundingBox()]);
      if (!pin || !box) return Infinity;
      return Math.hypot(pin.x - (box.x + box.width), pin.y + pin.height - box.y);
    };
    await expect.poll(distance).toBeLessThan(16);
  }

  pins(): Promise<Pin[]> {
    return this.page.evaluate(() => window.__loopback!.pins);
  }
}

function backgroundOf(locator: Locator): Promise<number[]> {
  return locator.evaluate(async (element) => {
    // A colour in mid-transition could pass for another.
    await Promise.allSettled(element.getAnimations().map((animation) => animation.finished));
    const canvas = new OffscreenCanvas(1, 1).getContext("2d")!;
    canvas.fillStyle = getComputedStyle(element).backgroundColor;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  });
}

function nameOf([red = 0, green = 0, blue = 0]: number[]) {
  const strongest = Math.max(red, green, blue);
  if (strongest - Math.min(red, green, blue) < 20) return "grey";
  if (strongest === blue) return "blue";
  if (strongest === green) return red > green / 2 ? "pale green" : "green";
  return green > red / 2 ? "amber" : "red";
}
