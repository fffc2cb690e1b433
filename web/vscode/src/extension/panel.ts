// The editor tab that shows the inbox, and the extension host's end of its bridge.
import * as vscode from "vscode";
import type { FromPage, HubRequest, ToPage } from "../messages.ts";
import { pageHtml } from "./page.ts";
import { send } from "./requests.ts";
import type { Server } from "./server.ts";
import { changeInboxSettings, inboxSettings, settings } from "./settings.ts";
import { workspaceFolders } from "./workspace.ts";

export const PANEL_TYPE = "feedback-loop.panel";
const TITLE = "Loopback";

export class Panel implements vscode.WebviewPanelSerializer {
  private tab?: vscode.WebviewPanel;
  private isReady = false;
  private owesSound = false;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Server,
  ) {
    server.onChange(() => this.tellOfInbox());
  }

  get isVisible(): boolean {
    return this.tab?.visible ?? false;
  }

  async open(cause: "person" | "question"): Promise<void> {
    const { maximizePanel } = settings();
    const preserveFocus = cause === "question" && !maximizePanel;
    if (this.tab) {
      this.tab.reveal(undefined, preserveFocus);
    } else {
      const viewColumn = maximizePanel ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
      // Kept while hidden, so that it keeps a half-typed password and can play a sound.
      const options = { retainContextWhenHidden: true };
      this.adopt(
        vscode.window.createWebviewPanel(PANEL_TYPE, TITLE, { viewColumn, preserveFocus }, options),
      );
    }
    // Unlike "maximize", this is no toggle, and it leaves the chat in sight.
    if (maximizePanel)
      await vscode.commands.executeCommand("workbench.action.minimizeOtherEditors");
  }

  deserializeWebviewPanel(tab: vscode.WebviewPanel): Promise<void> {
    // A question may have opened another before VS Code restored this one.
    if (this.tab) tab.dispose();
    else this.adopt(tab);
    return Promise.resolve();
  }

  playSound(): void {
    if (this.isReady) this.post({ type: "sound" });
    else this.owesSound = this.tab !== undefined;
  }

  /** After a change of the settings or of the workspace's folders. */
  refresh(): void {
    const state = { settings: inboxSettings(), folder: workspaceFolders()[0] };
    this.post({ type: "state", state });
  }

  private adopt(tab: vscode.WebviewPanel): void {
    const folder = vscode.Uri.joinPath(this.extension, "webview");
    this.tab = tab;
    tab.iconPath = vscode.Uri.joinPath(folder, "tab.svg");
    tab.webview.options = { enableScripts: true, localResourceRoots: [folder] };
    tab.webview.onDidReceiveMessage((message: FromPage) => this.receive(message, tab.webview));
    tab.onDidDispose(() => {
      this.tab = undefined;
      this.isReady = this.owesSound = false;
    });
    tab.webview.html = pageHtml(tab.webview, folder);
  }

  private async receive(message: FromPage, page: vscode.Webview): Promise<void> {
    switch (message.type) {
      case "ready":
        this.isReady = true;
        this.refresh();
        this.tellOfInbox();
        if (this.owesSound) this.playSound();
        this.owesSound = false;
        break;
      case "request": {
        const reply = await this.forward(message.id, message.request);
        if (page === this.tab?.webview) this.post(reply);
        break;
      }
      case "settings":
        await changeInboxSettings(message.patch).finally(() => this.refresh());
        break;
    }
  }

  private async forward(id: number, request: HubRequest): Promise<ToPage> {
    try {
      const response = await send(this.server.url, request);
      const bytes = new Uint8Array(await response.arrayBuffer());
      return { type: "reply", id, reply: { status: response.status, bytes } };
    } catch (error) {
      return { type: "failure", id, reason: (error as Error).message };
    }
  }

  private tellOfInbox(): void {
    const { url, pending } = this.server;
    if (this.tab) this.tab.title = url && pending.length ? `${TITLE} (${pending.length})` : TITLE;
    this.post({ type: "inbox", event: url ? { connected: true, pending } : { connected: false } });
  }

  private post(message: ToPage): void {
    if (this.isReady) void this.tab?.webview.postMessage(message);
  }
}
