import type { Item } from "@loopback/api";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { browserEnvironment, type Environment, isolatedEnvironment } from "./process.ts";
import { findLoopback } from "./programs.ts";

export interface AgentOptions {
  /** How the client names itself. */
  name?: string;
  /** The server's command and flags, such as `["mcp", "--tools", "checkpoint"]`. */
  args?: string[];
  cwd?: string;
  /** Takes what the server prints on stderr. */
  onLog?: (text: string) => void;
}

/** The official MCP client, talking over stdio to a process of its own. */
export class Agent {
  private constructor(readonly client: Client) {}

  static async connect(db: string, env?: Environment, options: AgentOptions = {}): Promise<Agent> {
    const { name = "loopback-e2e", args = [], cwd, onLog } = options;
    const client = new Client({ name, version: "1.0.0" });
    const transport = new StdioClientTransport({
      command: findLoopback(),
      args: [...args, "--db", db],
      cwd,
      stderr: onLog ? "pipe" : "inherit",
      env: isolatedEnvironment({ ...browserEnvironment(), ...env }),
    });
    transport.stderr?.on("data", (bytes: Buffer) => onLog?.(bytes.toString()));
    await client.connect(transport);
    return new Agent(client);
  }

  /** Calls a tool by its full name and gives its `structuredContent`. An error result throws. */
  async call<T = Item>(name: string, args: Record<string, unknown>): Promise<T> {
    const result = await this.client.callTool({ name, arguments: args });
    if (result.isError) throw new Error(`${name}: ${JSON.stringify(result.content)}`);
    return result.structuredContent as T;
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
