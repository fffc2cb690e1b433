import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { test as base } from "@playwright/test";
import { findLoopback } from "../../e2e/support/programs.ts";
import { CodeServer } from "./code-server.ts";
import { Editor } from "./editor.ts";

export interface Asker {
  call: (name: string, args: Record<string, unknown>) => ReturnType<Client["callTool"]>;
  hasLaunchedBrowser: () => boolean;
}

interface Fixtures {
  server: CodeServer;
  /** Puts the binary into a folder of the scratch home. */
  install: (folder: string) => void;
  /** Opens a window on a folder of the scratch home, with Loopback's sidebar showing. */
  openWindow: (folder: string) => Promise<Editor>;
  /** The official MCP client, on a process of its own that works in that folder. */
  agentIn: (folder: string) => Promise<Asker>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  server: async ({}, use) => {
    const home = realpathSync(mkdtempSync(path.join(tmpdir(), "loopback-vscode-")));
    const server = new CodeServer(home);
    try {
      await server.start();
      await use(server);
    } finally {
      await server.stop();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  },

  install: async ({ server }, use) => {
    await use((folder) => symlinkSync(findLoopback(), path.join(made(server, folder), "loopback")));
  },

  openWindow: async ({ server, context }, use) => {
    await use(async (folder) => {
      const editor = new Editor(await context.newPage());
      await editor.page.goto(`${server.url}?folder=${encodeURIComponent(made(server, folder))}`);
      await editor.showSidebar();
      return editor;
    });
  },

  agentIn: async ({ server }, use) => {
    const clients: Client[] = [];
    await use(async (folder) => {
      const launcher = path.join(server.home, "browser");
      writeFileSync(launcher, '#!/bin/sh\n: > "$0.launched"\n', { mode: 0o755 });
      const transport = new StdioClientTransport({
        command: findLoopback(),
        args: ["mcp", "--tools", "queue,ask,checkpoint"],
        cwd: made(server, folder),
        env: { HOME: server.home, PATH: made(server, "bin"), BROWSER: launcher },
      });
      const client = new Client({ name: "test-agent", version: "1.0.0" });
      clients.push(client);
      await client.connect(transport);
      return {
        call: (name, args) =>
          client.callTool({ name, arguments: args }, undefined, { timeout: 200_000 }),
        hasLaunchedBrowser: () => existsSync(`${launcher}.launched`),
      };
    });
    await Promise.all(clients.map((client) => client.close()));
  },
});

function made(server: CodeServer, folder: string): string {
  const full = path.join(server.home, folder);
  mkdirSync(full, { recursive: true });
  return full;
}
