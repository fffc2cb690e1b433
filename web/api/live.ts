import type { LiveMessage, Pin } from "./index.ts";

export type LiveState = "live" | "polling";

export interface Subscription {
  /** The hub's URL, such as `http://127.0.0.1:7077`. */
  endpoint: string;
  /** Left out, it is every project, which the hub grants to its own origin alone. */
  project?: string;
  /** Fetch afresh: on connecting, after falling behind, and at each poll. */
  onSync(): void;
  /** `removed` holds the ids of items that moved to another project. */
  onChanges(pins: Pin[], removed: string[]): void;
  onState?(state: LiveState): void;
}

export const POLL_MS = 4000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;

/**
 * Follows the hub's changes until the returned function is called. It uses a WebSocket because a
 * browser shares six HTTP connections among all its tabs, and polls only while the socket is down.
 */
export function subscribe(subscription: Subscription): () => void {
  let socket: WebSocket | undefined;
  let state: LiveState | undefined;
  let retryMs = FIRST_RETRY_MS;
  let retryTimer: ReturnType<typeof setTimeout> | undefined;
  // Armed from the start, because a handshake can hang without ever failing.
  let pollTimer = setTimeout(poll, POLL_MS);

  function enter(next: LiveState) {
    if (state === next) return;
    state = next;
    subscription.onState?.(next);
  }

  function poll() {
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, POLL_MS);
    enter("polling");
    subscription.onSync();
  }

  function receive(event: MessageEvent<string>) {
    const message = JSON.parse(event.data) as LiveMessage;
    clearTimeout(pollTimer);
    retryMs = FIRST_RETRY_MS;
    enter("live");
    if (message.type === "sync") subscription.onSync();
    else if (message.type === "changes") subscription.onChanges(message.pins, message.removed);
  }

  function disconnect() {
    if (!socket) return;
    socket.onmessage = socket.onerror = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  function fallBack() {
    disconnect();
    // Jitter keeps many tabs from returning to a restarted hub in the same instant.
    retryTimer = setTimeout(connect, retryMs * (0.5 + Math.random() / 2));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    if (state !== "polling") poll();
  }

  function connect() {
    try {
      socket = new WebSocket(liveUrl(subscription));
      socket.onmessage = receive;
      // A socket that a CSP blocks reports an error and may never report a close.
      socket.onerror = socket.onclose = fallBack;
    } catch {
      // Deferred, so that no callback runs before `subscribe` has returned.
      retryTimer = setTimeout(fallBack);
    }
  }

  connect();
  return () => {
    clearTimeout(pollTimer);
    clearTimeout(retryTimer);
    disconnect();
  };
}

function liveUrl({ endpoint, project }: Subscription): string {
  const query = project === undefined ? "" : `?project=${encodeURIComponent(project)}`;
  return `${endpoint.replace(/^http/i, "ws").replace(/\/+$/, "")}/live${query}`;
}
