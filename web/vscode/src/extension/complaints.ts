// What to tell a person when the server cannot run, each with a way forward.
import * as vscode from "vscode";
import { l10n } from "vscode";
import type { NoBinary } from "./binary.ts";

export function complainOfBinary(problem: NoBinary, extension: vscode.Uri): Promise<void> {
  const run = vscode.commands.executeCommand;
  return complain(explanation(problem), {
    [l10n.t("How to Install")]: () =>
      run("markdown.showPreview", vscode.Uri.joinPath(extension, "readme.md")),
    [l10n.t("Set Its Path")]: () =>
      run("workbench.action.openSettings", "feedback-loop.binaryPath"),
    [l10n.t("Look Again")]: () => run("feedback-loop.restartServer"),
  });
}

export function complainOfServer(lastWords: string, log: vscode.OutputChannel): Promise<void> {
  return complain(l10n.t("Loopback's server keeps stopping: {0}", lastWords), {
    [l10n.t("Show the Log")]: () => log.show(),
  });
}

async function complain(message: string, ways: Record<string, () => unknown>): Promise<void> {
  const chosen = await vscode.window.showErrorMessage(message, ...Object.keys(ways));
  if (chosen) await ways[chosen]?.();
}

function explanation(problem: NoBinary): string {
  switch (problem.kind) {
    case "missing":
      return l10n.t("Loopback cannot find its program, loopback. Install it, or set its path.");
    case "wrong-setting":
      return l10n.t(
        "Loopback cannot run {0}, which the setting feedback-loop.binaryPath names. Correct the setting, or clear it.",
        problem.path,
      );
    case "too-old":
      return l10n.t(
        "Loopback {0}, at {1}, is too old for this extension. Install a newer one.",
        problem.version,
        problem.path,
      );
  }
}
