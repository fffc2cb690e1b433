// Turns the server's "something changed" into arrivals, the checkpoint's state and the session's figures.
import * as vscode from "vscode";
import type { Ask } from "../../../dashboard/src/inbox/ask.ts";
import { json } from "./requests.ts";
import type { Server } from "./server.ts";

const RECENT = "/api/asks?state=all&limit=5";

export class Questions {
  isCheckpointOn?: boolean;
  sessionStart = new Date();

  private readonly changed = new vscode.EventEmitter<void>();
  private readonly arrived = new vscode.EventEmitter<Ask[]>();
  readonly onChange = this.changed.event;
  /** Questions that this window had not seen waiting. */
  readonly onArrival = this.arrived.event;

  /** This session's questions, each with the milliseconds until its answer, if it has one. */
  private readonly waits = new Map<string, number | undefined>();
  private known = new Set<string>();
  private isReading = false;
  private isStale = false;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
  ) {
    server.onChange(() => void this.catchUp());
  }

  get count(): number {
    return this.waits.size;
  }

  get meanWaitMs(): number | undefined {
    const waits = [...this.waits.values()].filter((wait) => wait !== undefined);
    return waits.length ? waits.reduce((sum, wait) => sum + wait) / waits.length : undefined;
  }

  resetFigures(): void {
    this.sessionStart = new Date();
    this.waits.clear();
    this.changed.fire();
  }

  /** Gives the new state. */
  async switchCheckpoint(): Promise<boolean> {
    const enabled = !(await this.readCheckpoint());
    const body = JSON.stringify({ enabled });
    await json(this.server.url, { method: "PUT", path: "/api/checkpoint", body });
    return enabled;
  }

  private async catchUp(): Promise<void> {
    this.isStale = true;
    if (this.isReading) return;
    this.isReading = true;
    while (this.isStale && this.server.url) {
      this.isStale = false;
      await this.read().catch((error) => this.log.warn(`Cannot read the inbox: ${error}`));
      this.changed.fire();
    }
    this.isReading = false;
  }

  private async read(): Promise<void> {
    const pending = new Set(this.server.pending);
    const came = [...pending].filter((id) => !this.known.has(id));
    const went = [...this.known].filter((id) => !pending.has(id));
    const [asks, recent, isCheckpointOn] = await Promise.all([
      this.readAsks([...came, ...went]),
      // A checkpoint that takes a queued reply is never seen pending.
      this.get<{ items: Ask[] }>(RECENT),
      this.readCheckpoint(),
    ]);
    this.known = pending;
    this.isCheckpointOn = isCheckpointOn;
    [...recent.items, ...asks].forEach((ask) => this.tally(ask));
    const arrivals = asks.filter((ask) => came.includes(ask.id) && ask.state === "pending");
    if (arrivals.length) this.arrived.fire(arrivals);
  }

  private tally({ id, state, created_at, ended_at }: Ask): void {
    const askedAt = Date.parse(created_at);
    if (askedAt < this.sessionStart.getTime()) return;
    this.waits.set(
      id,
      state === "answered" && ended_at ? Date.parse(ended_at) - askedAt : undefined,
    );
  }

  /** One that has been cleaned away is left out. */
  private async readAsks(ids: string[]): Promise<Ask[]> {
    const results = await Promise.allSettled(ids.map((id) => this.get<Ask>(`/api/asks/${id}`)));
    return results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  }

  private async readCheckpoint(): Promise<boolean> {
    return (await this.get<{ enabled: boolean }>("/api/checkpoint")).enabled;
  }

  private get<T>(path: string): Promise<T> {
    return json(this.server.url, { method: "GET", path });
  }
}
