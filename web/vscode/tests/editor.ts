import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

/** One window of VS Code. */
export class Editor {
  readonly tab: Locator;
  readonly panel: FrameLocator;
  readonly answerBox: Locator;

  constructor(readonly page: Page) {
    this.tab = page.getByRole("tab", { name: /^Loopback/ }).and(page.locator(".editor .tab"));
    this.panel = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    this.answerBox = this.panel.getByLabel("Your answer");
  }

  async run(command: string): Promise<void> {
    // A key pressed in a webview may not reach the workbench.
    await this.page.locator(".sidebar .title-label").click();
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.choose(command);
  }

  async choose(entry: string): Promise<void> {
    await this.page.locator(".quick-input-list").getByText(entry, { exact: true }).first().click();
  }

  async showSidebar(): Promise<void> {
    await this.page
      .locator(".activitybar")
      .getByRole("tab", { name: /^Loopback/ })
      .click();
  }

  /** The value in a row of the sidebar. */
  figure(label: string): Locator {
    return this.page.getByRole("treeitem", { name: `${label}:` }).locator(".label-description");
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notification-toast").filter({ hasText: text });
  }

  async isConnected(): Promise<void> {
    await expect(this.figure("Connection")).toHaveText("Connected");
  }
}
