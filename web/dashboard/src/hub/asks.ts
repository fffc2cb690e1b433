// Which questions await an answer.
import { POLL_MS } from "@loopback/api/live";
import type { InboxEvent } from "../inbox/host.ts";
import { createStore } from "../ui/store.ts";
import { get } from "./request.ts";

const FIRST_RETRY_MS = 250;

/** Their ids, once the hub has told them. */
export const pendingAsks = createStore<string[] | undefined>(undefined);

/**
 * Follows them until the returned function is called, by a socket or else by polls. While a socket
 * that says `isInbox` is open, a new question opens no tab.
 */
export function followAsks(listener: (event: InboxEvent) => void, { isInbox = false } = {}) {
  const url = `${location.origin.replace(/^http/, "ws")}/api/asks/live${isInbox ? "?tab=1" : ""}`;
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let retryMs = FIRST_RETRY_MS;
  let isOver = false;

  function connect() {
    socket = new WebSocket(url);
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      retryMs = FIRST_RETRY_MS;
      listener({ connected: true, pending: (JSON.parse(data) as { pending: string[] }).pending });
    };
    socket.onclose = () => {
      timer = setTimeout(connect, retryMs);
      retryMs = Math.min(retryMs * 2, POLL_MS);
      void poll();
    };
  }

  async function poll() {
    const event = await get<{ items: { id: string }[] }>("/api/asks", { state: "pending" }).then(
      ({ items }): InboxEvent => ({ connected: true, pending: items.map(({ id }) => id) }),
      (): InboxEvent => ({ connected: false }),
    );
    if (!isOver && socket.readyState !== WebSocket.OPEN) listener(event);
  }

  connect();
  return () => {
    isOver = true;
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
}
