// Keeps `loopback ask serve` running, and follows its inbox.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { createInterface } from "node:readline";
import * as vscode from "vscode";
import { credentials } from "./requests.ts";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;
/** A run that lasts this long starts the back-off anew. */
const STEADY_MS = 10_000;
const FAILURES_BEFORE_TELLING = 4;

export class Server implements vscode.Disposable {
  /** Set while connected. */
  url?: URL;
  /** The ids of the questions that wait, oldest first. */
  pending: string[] = [];

  private readonly changed = new vscode.EventEmitter<void>();
  private readonly failing = new vscode.EventEmitter<string>();
  /** The connection, or anything in the inbox. */
  readonly onChange = this.changed.event;
  /** Gives the server's last words, once for each series of failures. */
  readonly onKeepsFailing = this.failing.event;

  private endRun?: () => void;
  private retry?: NodeJS.Timeout;
  private failures = 0;

  constructor(private readonly log: vscode.LogOutputChannel) {}

  start(binary: string): void {
    this.stop();
    this.failures = 0;
    this.run(binary);
  }

  stop(): void {
    clearTimeout(this.retry);
    this.endRun?.();
    this.endRun = this.url = undefined;
    this.changed.fire();
  }

  dispose(): void {
    this.changed.dispose();
    this.failing.dispose();
    this.stop();
  }

  private run(binary: string): void {
    const startedAt = Date.now();
    // It ends when its input closes, so it cannot outlive even a window that crashed.
    const child = spawn(binary, ["ask", "serve"], { cwd: homedir(), windowsHide: true });
    let socket: WebSocket | undefined;
    let lastWords: string | undefined;
    let isOver = false;

    this.endRun = () => {
      isOver = true;
      socket?.close();
      child.kill();
    };
    const fail = (reason: string) => {
      if (isOver) return;
      this.log.warn(`The server stopped: ${reason}`);
      this.stop();
      if (Date.now() - startedAt > STEADY_MS) this.failures = 0;
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures, LONGEST_RETRY_MS);
      this.retry = setTimeout(() => this.run(binary), delay);
      if (++this.failures === FAILURES_BEFORE_TELLING) this.failing.fire(lastWords ?? reason);
    };

    child.on("error", (error) => fail(error.message));
    child.on("close", (code, signal) => fail(signal ?? `exit code ${code}`));
    createInterface(child.stderr).on("line", (line) => {
      this.log.info(line);
      if (/^error/i.test(line)) lastWords = line;
    });
    createInterface(child.stdout).once("line", (line) => {
      if (isOver) return;
      try {
        const url = new URL((JSON.parse(line) as { url: string }).url);
        this.log.info(`${binary} serves ${url.origin} as process ${child.pid}`);
        socket = this.follow(url);
        socket.onerror = socket.onclose = () => fail("its connection closed");
      } catch (error) {
        fail(String(error));
      }
    });
  }

  private follow(url: URL): WebSocket {
    // `tab=1` tells askers that a person has the inbox here, so they launch no browser.
    const address = `ws://${url.host}/api/asks/live?tab=1`;
    // Node's WebSocket takes headers where a browser's takes protocols.
    const socket = new WebSocket(address, { headers: credentials() } as never);
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      if (socket.readyState !== WebSocket.OPEN) return;
      this.url = url;
      this.pending = (JSON.parse(data) as { pending: string[] }).pending;
      this.changed.fire();
    };
    return socket;
  }
}
