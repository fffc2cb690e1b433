import type { Conversation, MessageKind, MessageSent } from "@loopback/api";
import { randomKey } from "@loopback/api/idempotency";
import type { HubClient, HubError } from "../hub.ts";
import { type Attempt, draftOf, keepDraft } from "./keepsakes.ts";

export type ReporterKind = Exclude<MessageKind, "question">;

export type Moment = "before" | "after";

/** The reporter's line to one item, opened by that item's secret. */
export class Line {
  private readonly path: string;

  constructor(
    private readonly hub: HubClient,
    readonly id: string,
    private readonly secret: string,
  ) {
    this.path = `/reporter/${encodeURIComponent(id)}`;
  }

  read(): Promise<Conversation> {
    return this.hub.request(this.path, { headers: { "Loopback-Secret": this.secret } });
  }

  picture(moment: Moment): Promise<Blob> {
    // A later replay's picture has the same address.
    const init = { headers: { "Loopback-Secret": this.secret }, cache: "no-store" } as const;
    return this.hub.download(`${this.path}/pictures/${moment}`, init);
  }

  /** Sending the same again after a failure, even after a reload, never says it twice. */
  async send(kind: ReporterKind, body?: string): Promise<MessageSent> {
    const draft = draftOf(this.id);
    // A reply that arrived unacknowledged closes its question, so it is tried again as a note.
    const earlier = draft.attempt && (JSON.parse(draft.attempt.message) as Said);
    const isRepeat = earlier && earlier.body === body && actOf(earlier.kind) === actOf(kind);
    const attempt = isRepeat
      ? draft.attempt!
      : { message: JSON.stringify({ kind, body }), key: randomKey() };
    keepDraft(this.id, { ...draft, attempt });

    try {
      const sent = await this.post(attempt);
      const typed = draftOf(this.id).body;
      keepDraft(this.id, { body: typed.trim() === body ? "" : typed });
      return sent;
    } catch (error) {
      const { status } = error as HubError;
      // After a refusal it is certain that nothing was said.
      if (status >= 400 && status < 500) keepDraft(this.id, { body: draftOf(this.id).body });
      throw error;
    }
  }

  private post({ message, key }: Attempt): Promise<MessageSent> {
    return this.hub.request(`${this.path}/messages`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "Idempotency-Key": key,
        "Loopback-Secret": this.secret,
      },
      body: message,
    });
  }
}

interface Said {
  kind: ReporterKind;
  body?: string;
}

function actOf(kind: ReporterKind): ReporterKind {
  return kind === "reply" ? "note" : kind;
}
