// Draws the person to a new question, as the settings say.
import * as vscode from "vscode";
import { l10n } from "vscode";
import type { Panel } from "./panel.ts";
import { settings } from "./settings.ts";

/** The API cannot raise a window or flash the taskbar. Newer desktop builds have this command. */
const FOCUS_WINDOW = "workbench.action.focusWindow";

export async function announce(panel: Panel): Promise<void> {
  const { autoOpenPanel, flashTaskbar } = settings();
  if (autoOpenPanel) await panel.open("question");
  panel.playSound();

  const isLeftBehind = flashTaskbar && !vscode.window.state.focused && !(await bringForward());
  if (isLeftBehind || !(autoOpenPanel || panel.isVisible)) {
    // A notification turns links into commands, so it holds nothing that the agent wrote.
    const message = l10n.t("An agent is waiting for your answer in Loopback.");
    if (await vscode.window.showInformationMessage(message, l10n.t("Open the Panel"))) {
      await panel.open("person");
    }
  }
}

async function bringForward(): Promise<boolean> {
  if (!(await vscode.commands.getCommands(true)).includes(FOCUS_WINDOW)) return false;
  await vscode.commands.executeCommand(FOCUS_WINDOW);
  return true;
}
