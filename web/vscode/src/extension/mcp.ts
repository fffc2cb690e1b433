// Offers the binary's MCP server to VS Code's chat, which starts it when it needs it.
import * as vscode from "vscode";
import type { Binary } from "./binary.ts";

const ARGUMENTS = ["mcp", "--tools", "queue,ask,checkpoint"];

export class McpProvider implements vscode.McpServerDefinitionProvider {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeMcpServerDefinitions = this.changed.event;
  private binary?: Binary;

  offer(binary: Binary | undefined): void {
    this.binary = binary;
    this.refresh();
  }

  refresh(): void {
    this.changed.fire();
  }

  provideMcpServerDefinitions(): vscode.McpServerDefinition[] {
    if (!this.binary) return [];
    const { path, version } = this.binary;
    const server = new vscode.McpStdioServerDefinition("Loopback", path, ARGUMENTS, {}, version);
    server.cwd = vscode.workspace.workspaceFolders?.[0]?.uri;
    return [server];
  }
}
