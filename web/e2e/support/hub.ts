import type { Filed, Item, Report } from "@loopback/api";
import { type Environment, type Running, runLoopback, startLoopback } from "./process.ts";

const LISTENING = /(http:\/\/127\.0\.0\.1:\d+)\D/;

/** A real `loopback serve` on a free port. */
export class Hub {
  private constructor(
    readonly url: string,
    /** The store's file. */
    readonly db: string,
    private readonly env: Environment,
    private running: Running,
  ) {}

  static async start(db: string, env: Environment = {}): Promise<Hub> {
    const running = await serve(db, "0", env);
    return new Hub(LISTENING.exec(running.output)![1]!, db, env, running);
  }

  stop(signal?: NodeJS.Signals): Promise<void> {
    return this.running.stop(signal);
  }

  /** Comes back on the same port and store, so open pages can reconnect. */
  async restart(): Promise<void> {
    await this.stop();
    this.running = await serve(this.db, new URL(this.url).port, this.env);
  }

  /** Files a report. With a foreign `Origin` among the headers, it awaits acceptance. */
  async file(report: Partial<Report> = {}, headers: Record<string, string> = {}): Promise<Item> {
    const body = JSON.stringify({ project: "shop", type: "ui", title: "A report", ...report });
    return (await this.json<Filed>("/ingest", { method: "POST", headers, body })).item;
  }

  item(id: string): Promise<Item> {
    return this.json(`/feedback/${id}`);
  }

  /** Calls a route, with the hub's token if it has one. A refusal throws. */
  async json<T>(route: string, init: RequestInit = {}): Promise<T> {
    const headers = new Headers(init.headers);
    headers.set("Accept", "application/json");
    if (!headers.has("Content-Type")) headers.set("Content-Type", "application/json");
    if (this.env.LOOPBACK_TOKEN) headers.set("Authorization", `Bearer ${this.env.LOOPBACK_TOKEN}`);
    const response = await fetch(this.url + route, { ...init, headers });
    if (!response.ok) throw new Error(`${route}: ${response.status} ${await response.text()}`);
    return (await response.json()) as T;
  }

  /** Runs a command of the binary on this hub's store, such as `cli("accept", id)`. */
  cli(...args: string[]): Promise<string> {
    return runLoopback([...args, "--db", this.db]);
  }
}

function serve(db: string, port: string, env: Environment): Promise<Running> {
  return startLoopback(["serve", "--db", db, "--port", port], LISTENING, env);
}
