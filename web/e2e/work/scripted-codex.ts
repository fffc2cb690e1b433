// The test's end of `codex.js`. A round lasts until the test ends it, so nothing here is timed.
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";

export interface Edit {
  file: string;
  from: string;
  to: string;
}

export interface Round {
  prompt: string;
  number: number;
  item: string;
  cwd: string;
  pid: number;
  edit(change: Edit): Promise<void>;
  finish(reply: string): void;
}

/** A shell command that runs a script of this folder. */
export function script(name: string, ...args: string[]): string {
  const words = [process.execPath, path.join(import.meta.dirname, name), ...args];
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

export class ScriptedCodex {
  /** Every round that has begun. */
  readonly rounds: Round[] = [];
  private taken = 0;
  private readonly sockets: Socket[] = [];
  private readonly server = createServer((socket) => void this.greet(socket));

  static async start(): Promise<ScriptedCodex> {
    const codex = new ScriptedCodex();
    await once(codex.server.listen(0, "127.0.0.1"), "listening");
    return codex;
  }

  /** For `--command`. */
  get command(): string {
    return script("codex.js", String((this.server.address() as AddressInfo).port));
  }

  async nextRound(): Promise<Round> {
    const options = { message: "the agent is started", timeout: 60_000 };
    await expect.poll(() => this.rounds.length, options).toBeGreaterThan(this.taken);
    return this.rounds[this.taken++]!;
  }

  /** An agent that is still waiting ends with its connection. */
  stop(): void {
    for (const socket of this.sockets) socket.destroy();
    this.server.close();
  }

  private async greet(socket: Socket): Promise<void> {
    this.sockets.push(socket);
    // The driver may kill an agent in mid-round, which resets its connection.
    const lines = createInterface({ input: socket }).on("error", () => socket.destroy());
    const [start] = (await once(lines, "line")) as [string];
    const send = (order: object) => void socket.write(`${JSON.stringify(order)}\n`);
    this.rounds.push({
      ...(JSON.parse(start) as Omit<Round, "edit" | "finish">),
      async edit(change) {
        send(change);
        await once(lines, "line");
      },
      finish: (reply) => send({ reply }),
    });
  }
}
