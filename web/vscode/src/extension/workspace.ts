import { realpathSync } from "node:fs";
import * as vscode from "vscode";

/** With links resolved, as an agent's process names its own folder. */
export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => {
    try {
      return realpathSync(uri.fsPath);
    } catch {
      return uri.fsPath;
    }
  });
}
