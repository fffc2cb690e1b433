import * as vscode from "vscode";
import { l10n } from "vscode";
import type { Questions } from "./questions.ts";
import type { Server } from "./server.ts";

const NO_VALUE = "–";

export class Sidebar implements vscode.TreeDataProvider<vscode.TreeItem>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<vscode.TreeItem>;
  private lacksBinary = false;

  constructor(
    private readonly server: Server,
    private readonly questions: Questions,
  ) {
    this.view = vscode.window.createTreeView("feedback-loop.status", { treeDataProvider: this });
    server.onChange(() => this.refresh());
    questions.onChange(() => this.refresh());
  }

  /** With no rows, VS Code shows the manifest's advice on installing. */
  showAdvice(lacksBinary: boolean): void {
    this.lacksBinary = lacksBinary;
    void vscode.commands.executeCommand("setContext", "feedback-loop.unusable", lacksBinary);
    this.refresh();
  }

  getChildren(): vscode.TreeItem[] {
    if (this.lacksBinary) return [];
    const { url, pending } = this.server;
    const { isCheckpointOn, sessionStart, count, meanWaitMs } = this.questions;
    const checkpoint = isCheckpointOn ? l10n.t("On") : l10n.t("Off");
    const since = sessionStart.toLocaleString(vscode.env.language, {
      weekday: "short",
      hour: "numeric",
      minute: "2-digit",
    });
    return [
      url
        ? row("pass", l10n.t("Connection"), l10n.t("Connected"))
        : row("sync~spin", l10n.t("Connection"), l10n.t("Connecting…")),
      row("plug", l10n.t("Port"), url?.port),
      row("pinned", l10n.t("Checkpoint"), url && checkpoint, {
        command: "feedback-loop.toggleCheckpoint",
        title: l10n.t("Switch the Checkpoint On or Off"),
      }),
      row("inbox", l10n.t("Waiting"), url && String(pending.length), {
        command: "feedback-loop.openPanel",
        title: l10n.t("Open the Panel"),
      }),
      row("history", l10n.t("Session"), l10n.t("since {0}", since)),
      row("comment-discussion", l10n.t("Requests"), String(count)),
      row(
        "watch",
        l10n.t("Mean wait"),
        meanWaitMs === undefined ? undefined : duration(meanWaitMs),
      ),
    ];
  }

  getTreeItem(item: vscode.TreeItem): vscode.TreeItem {
    return item;
  }

  dispose(): void {
    this.view.dispose();
  }

  private refresh(): void {
    const value = this.server.url ? this.server.pending.length : 0;
    this.view.badge = value
      ? { value, tooltip: l10n.t("Questions waiting: {0}", value) }
      : undefined;
    this.changed.fire();
  }
}

function row(icon: string, label: string, value = NO_VALUE, command?: vscode.Command) {
  return {
    id: label,
    label,
    description: value,
    iconPath: new vscode.ThemeIcon(icon),
    tooltip: command?.title,
    command,
    accessibilityInformation: { label: `${label}: ${value}` },
  } satisfies vscode.TreeItem;
}

function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60
    ? l10n.t("{0} s", seconds)
    : l10n.t("{0} min {1} s", Math.floor(seconds / 60), seconds % 60);
}
