import { HubError } from "../../hub/request.ts";
import { type Ask, type Draft, isPassword } from "../ask.ts";
import type { InboxClient } from "../client.ts";
import { readLocal, removeLocal, writeLocal } from "./localDrafts.ts";

const PAUSE_MS = 400;
/** A browser refuses a request of over 64 KiB that is to outlive its page. */
const LONGEST_KEEPALIVE = 20_000;

/** Keeps what is typed: at once in this browser, and in the store after a pause. Never a password. */
export class DraftKeeper {
  private typed = new Map<string, Draft>();
  private unsaved = new Set<string>();
  private touched = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Saves go one at a time, so that an older text never lands last. */
  private saving: Promise<unknown> = Promise.resolve();

  constructor(private readonly client: InboxClient) {}

  /** What was typed here and may be newer than the store's draft. */
  newer(id: string): Draft | undefined {
    const local = readLocal(id);
    return this.typed.get(id) ?? (local?.isSaved ? undefined : local?.draft);
  }

  lastTyped(id: string): Draft | undefined {
    return this.typed.get(id) ?? readLocal(id)?.draft;
  }

  /** Whether the person has begun an answer here, and has not sent it. */
  isBegun(id: string): boolean {
    return this.touched.has(id);
  }

  begin(id: string): void {
    this.touched.add(id);
  }

  change(ask: Ask, draft: Draft): void {
    this.begin(ask.id);
    if (isPassword(ask)) return;
    this.typed.set(ask.id, draft);
    this.unsaved.add(ask.id);
    writeLocal(ask.id, draft, false);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), PAUSE_MS);
  }

  /** Never rejects. What did not reach the store goes with the next call. */
  save(): Promise<unknown> {
    return (this.saving = this.saving.then(() => this.saveNow()));
  }

  /** For a closing page, which cannot wait its turn. */
  saveNow(isClosing = false): Promise<unknown> {
    return Promise.all([...this.unsaved].map((id) => this.saveOne(id, isClosing)));
  }

  /** The person is done with the question. A text that was not sent stays to be shown. */
  finish(id: string, wasSent: boolean): void {
    this.touched.delete(id);
    this.unsaved.delete(id);
    if (!wasSent) return;
    this.typed.delete(id);
    removeLocal(id);
  }

  private async saveOne(id: string, isClosing: boolean): Promise<void> {
    const draft = this.typed.get(id)!;
    const keepalive = isClosing && JSON.stringify(draft).length < LONGEST_KEEPALIVE;
    try {
      await this.client.saveDraft(id, draft, keepalive);
      if (this.typed.get(id) !== draft) return;
      this.unsaved.delete(id);
      writeLocal(id, draft, true);
    } catch (error) {
      const hasEnded = error instanceof HubError && [404, 409].includes(error.status);
      if (hasEnded) this.unsaved.delete(id);
    }
  }
}
