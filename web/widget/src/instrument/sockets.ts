import { listen } from "../contain.ts";
import type { ExchangeListener, FailureKind, Scope } from "./exchange.ts";
import { patch, watched } from "./patch.ts";

/** Normal, going away, and no code given. */
const ORDERLY_CLOSES = [1000, 1001, 1005];

/** Hears EventSources and WebSockets that cannot connect, or that break. */
export function instrumentSockets(scope: Scope, listener: ExchangeListener): void {
  const closedByApp = new WeakSet<WebSocket>();
  const fail = ({ url }: { url: string }, kind: FailureKind, reason?: string) =>
    listener({ method: "GET", url })({ status: 0, kind, reason });

  scope.EventSource = watched(scope.EventSource, (source) => {
    let isOpen = false;
    listen(source, "open", () => (isOpen = true));
    listen(source, "error", () => {
      // A stream that ends is an error to the browser too, which then connects again.
      if (!isOpen) fail(source, "eventsource");
      isOpen = false;
    });
  });

  patch(scope.WebSocket.prototype, "close", (proceed, _, socket) => {
    proceed();
    closedByApp.add(socket);
  });
  scope.WebSocket = watched(scope.WebSocket, (socket) => {
    let isFailed = false;
    // Apps answer an error by closing, which must not hide it.
    listen(socket, "error", () => (isFailed = !closedByApp.has(socket)));
    listen<CloseEvent>(socket, "close", ({ code, reason }) => {
      if (isFailed || !(closedByApp.has(socket) || ORDERLY_CLOSES.includes(code))) {
        fail(socket, "websocket", `Closed with code ${code}. ${reason}`);
      }
    });
  });
}
