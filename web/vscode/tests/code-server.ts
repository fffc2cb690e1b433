// A code-server with the .vsix installed, whose home, settings and store are all scratch.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

const QUIET = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "workbench.enableExperiments": false,
  "workbench.settings.enableNaturalLanguageSearch": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "window.autoDetectColorScheme": true,
};

export class CodeServer {
  url = "";
  stop = () => Promise.resolve();

  constructor(readonly home: string) {}

  async start(): Promise<void> {
    const prefix = required("LOOPBACK_CODE_SERVER");
    // Its launcher is a script that splits paths at spaces and passes on no signal.
    const node = path.join(prefix, "bin/node");
    const program = [
      path.join(prefix, "share/code-server/out/node/entry.js"),
      ...["--user-data-dir", path.join(this.home, "data")],
      ...["--extensions-dir", path.join(this.home, "extensions")],
    ];
    const env = {
      HOME: this.home,
      PATH: path.join(this.home, "bin"),
      // Otherwise it takes the PATH of a login shell, and finds what this machine has installed.
      VSCODE_CLI: "1",
      EXTENSIONS_GALLERY: "{}",
    };
    this.writeSettings("User", QUIET);
    this.configure({});
    const install = [...program, "--install-extension", required("LOOPBACK_VSIX")];
    await promisify(execFile)(node, install, { env });

    const flags = [
      ...["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"],
      ...["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"],
    ];
    const child = spawn(node, [...program, ...flags], { env, detached: true });
    const exited = once(child, "exit");
    this.stop = async () => {
      // Its own process group, which holds the extension hosts.
      if (child.pid && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
      await exited;
    };
    this.url = await new Promise((resolve, reject) => {
      let output = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding("utf8").on("data", (text: string) => {
          output += text;
          const url = /listening on (http:\S+)\s/.exec(output)?.[1];
          if (url) resolve(url);
        });
      }
      exited.then(() => reject(new Error(`code-server exited:\n${output}`)), reject);
    });
  }

  /** Replaces the machine's settings, the only ones from which a server takes a program's path. */
  configure(settings: object): void {
    this.writeSettings("Machine", settings);
  }

  private writeSettings(scope: "User" | "Machine", settings: object): void {
    const folder = path.join(this.home, "data", scope);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, "settings.json"), JSON.stringify(settings));
  }
}

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run these tests with \`cargo xtask vscode\`.`);
  return value;
}
