import type { Filed } from "@loopback/api";
import { contained, listen } from "../contain.ts";
import type { Core } from "../core.ts";
import type { HubError } from "../hub.ts";
import type { Parcel, Upload } from "./parcel.ts";
import type { Shelf } from "./shelf.ts";

const FIRST_RETRY_MS = 2000;
const SLOWEST_RETRY_MS = 60_000;
const UPLOAD_TIMEOUT_MS = 300_000;

export interface OutboxWatcher {
  /** What is left after a round of sending, and why those that were not refused must wait. */
  remaining(parcels: Parcel[], obstacle: string | undefined): void;
  fileRefused(parcel: Parcel, file: File, reason: string): void;
}

/**
 * Takes stored reports to the hub, for as long as it takes. Tabs take turns where the browser has
 * locks; with or without them, idempotency keys make each report and each file arrive once.
 */
export class Outbox {
  private turn: Promise<unknown> = Promise.resolve();
  private nextRound?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private retryMs = FIRST_RETRY_MS;
  /** The hub's `Retry-After`, as a time. */
  private notBefore = 0;
  private readonly receipts = new Map<string, Parcel["receipt"]>();

  constructor(
    private readonly core: Core,
    private readonly shelf: Shelf<Parcel>,
    private readonly watcher: OutboxWatcher,
  ) {
    listen(window, "online", () => this.flush());
  }

  /** Tries all that waits. Calls that come before a round begins share it. */
  flush(): Promise<void> {
    return (this.nextRound ??= this.inTurn(() => {
      this.nextRound = undefined;
      return this.sendAll();
    }));
  }

  /** Adds a file that was not ready when its report left. */
  async addLate(sent: Parcel, upload: Upload): Promise<void> {
    const { id } = sent.draft;
    await this.inTurn(async () => {
      const receipt = this.receipts.get(id);
      const parcel = (await this.shelf.get(id)) ?? (receipt && { ...sent, receipt, uploads: [] });
      if (parcel) await this.shelf.put(id, { ...parcel, uploads: [...parcel.uploads, upload] });
    });
    await this.flush();
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(() => locked(`loopback:outbox:${this.core.config.project}`, work));
    this.turn = done.catch(() => undefined);
    return done;
  }

  private async sendAll(): Promise<void> {
    if (Date.now() < this.notBefore) return this.retryIn(this.notBefore - Date.now());
    clearTimeout(this.timer);
    const parcels = (await this.shelf.all()).filter(({ refusal }) => !refusal);
    let obstacle: HubError | undefined;
    for (const parcel of parcels.sort((a, b) => a.draft.startedAt - b.draft.startedAt)) {
      try {
        await this.send(parcel);
      } catch (error) {
        obstacle = error as HubError;
        // Any other failure may be this report's alone.
        if (!obstacle.status || obstacle.retryAfter) break;
      }
    }

    if (obstacle) {
      this.notBefore = Date.now() + (obstacle.retryAfter || 0) * 1000;
      this.retryIn(this.retryMs);
    }
    this.retryMs = obstacle ? Math.min(this.retryMs * 2, SLOWEST_RETRY_MS) : FIRST_RETRY_MS;
    this.watcher.remaining(await this.shelf.all(), obstacle?.message);
  }

  private retryIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      contained(() => this.flush()),
      ms,
    );
  }

  /** Throws if a later try might do better. */
  private async send(parcel: Parcel): Promise<void> {
    const { id } = parcel.draft;
    try {
      parcel.receipt ??= await this.file(parcel);
    } catch (error) {
      return this.shelf.put(id, { ...parcel, refusal: refusalIn(error) });
    }
    this.receipts.set(id, parcel.receipt);

    for (const upload of parcel.uploads) {
      await this.shelf.put(id, parcel);
      await this.upload(parcel.receipt, upload).catch((error: unknown) =>
        this.watcher.fileRefused(parcel, upload.file, refusalIn(error)),
      );
      parcel.uploads = parcel.uploads.slice(1);
    }
    await this.shelf.remove(id);
  }

  private async file({ draft, body }: Parcel) {
    const { id, item, secret } = await this.core.hub.request<Filed>("/ingest", {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": draft.id },
      body,
    });
    contained(() => this.core.filed(item, secret))();
    return { id, secret };
  }

  private upload({ id, secret }: Required<Parcel>["receipt"], { key, file }: Upload) {
    const query = new URLSearchParams({ name: file.name });
    return this.core.hub.request(`/reporter/${encodeURIComponent(id)}/attachments?${query}`, {
      method: "POST",
      headers: { "Loopback-Secret": secret, "Idempotency-Key": key },
      body: file,
      signal: AbortSignal.timeout(UPLOAD_TIMEOUT_MS),
    });
  }
}

/** The reason for a final no. Any other failure is thrown on. */
function refusalIn(error: unknown): string {
  const { status, message } = error as HubError;
  if (status >= 400 && status < 500 && status !== 408 && status !== 429) return message;
  throw error;
}

/** Pages on plain HTTP have no locks, and sandboxed ones may not use them. */
async function locked(name: string, work: () => Promise<void>): Promise<void> {
  let working: Promise<void> | undefined;
  await navigator.locks?.request(name, () => (working = work())).catch(() => undefined);
  return working ?? work();
}
