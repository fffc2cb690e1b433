import path from "node:path";
import * as vscode from "vscode";
import { l10n } from "vscode";
import { announce } from "./announce.ts";
import { findBinary } from "./binary.ts";
import { complainOfBinary, complainOfServer } from "./complaints.ts";
import { McpProvider } from "./mcp.ts";
import { Panel, PANEL_TYPE } from "./panel.ts";
import { Questions } from "./questions.ts";
import { Server } from "./server.ts";
import { SECTION, settings } from "./settings.ts";
import { Sidebar } from "./sidebar.ts";
import { Windows } from "./windows.ts";
import { workspaceFolders } from "./workspace.ts";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("Loopback", { log: true });
  const server = new Server(log);
  const questions = new Questions(server, log);
  const sidebar = new Sidebar(server, questions);
  const panel = new Panel(context.extensionUri, server);
  const windows = new Windows(path.join(context.globalStorageUri.fsPath, "windows"));
  const mcp = new McpProvider();
  let latestStart = 0;

  async function start() {
    const thisStart = ++latestStart;
    const found = await findBinary(settings().binaryPath.trim());
    if (thisStart !== latestStart) return;
    const binary = found.kind === "usable" ? found : undefined;
    mcp.offer(binary);
    sidebar.showAdvice(!binary);
    if (found.kind === "usable") return server.start(found.path);
    server.stop();
    void complainOfBinary(found, context.extensionUri);
  }

  async function switchCheckpoint() {
    try {
      const isOn = await questions.switchCheckpoint();
      const said = isOn ? l10n.t("The checkpoint is on.") : l10n.t("The checkpoint is off.");
      vscode.window.setStatusBarMessage(said, 5000);
    } catch (error) {
      const reason = (error as Error).message;
      void vscode.window.showErrorMessage(
        l10n.t("Loopback could not switch the checkpoint: {0}", reason),
      );
    }
  }

  const describeWindow = () => windows.describe(workspaceFolders(), vscode.window.state.focused);
  const command = (name: string, run: () => unknown) =>
    vscode.commands.registerCommand(`${SECTION}.${name}`, run);

  context.subscriptions.push(
    server,
    sidebar,
    windows,
    log,
    command("openPanel", () => panel.open("person")),
    command("restartServer", start),
    command("toggleCheckpoint", switchCheckpoint),
    command("resetFigures", () => questions.resetFigures()),
    vscode.lm.registerMcpServerDefinitionProvider("loopback", mcp),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, panel),
    vscode.window.onDidChangeWindowState(describeWindow),
    vscode.workspace.onDidChangeWorkspaceFolders(() => {
      describeWindow();
      mcp.refresh();
      panel.refresh();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(`${SECTION}.binaryPath`)) void start();
      if (change.affectsConfiguration(SECTION)) panel.refresh();
    }),
    server.onKeepsFailing((lastWords) => complainOfServer(lastWords, log)),
    questions.onArrival((asks) => {
      if (asks.some((ask) => windows.isChosenFor(ask.folder))) void announce(panel);
    }),
  );
  describeWindow();
  await start();
}
