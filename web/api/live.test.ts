import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { LiveMessage } from "./index.ts";
import { POLL_MS, subscribe } from "./live.ts";

let sockets: FakeSocket[];

class FakeSocket {
  onmessage?: (event: { data: string }) => void;
  onerror?: () => void;
  onclose?: () => void;
  close = vi.fn();
  constructor(readonly url: string) {
    sockets.push(this);
  }
  push(message: LiveMessage) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
}

function follow(project?: string) {
  const callbacks = { onSync: vi.fn(), onChanges: vi.fn(), onState: vi.fn() };
  const stop = subscribe({ endpoint: "https://hub.test/", project, ...callbacks });
  return { ...callbacks, stop };
}

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("passes messages on, and never polls while the socket is up", () => {
  const { onSync, onChanges, onState } = follow("a&b");
  expect(sockets[0]?.url).toBe("wss://hub.test/live?project=a%26b");
  sockets[0]?.push({ type: "sync" });
  sockets[0]?.push({ type: "changes", pins: [], removed: ["fb_1"] });
  vi.advanceTimersByTime(10 * POLL_MS);
  expect(onSync).toHaveBeenCalledOnce();
  expect(onChanges.mock.calls).toEqual([[[], ["fb_1"]]]);
  expect(onState.mock.calls).toEqual([["live"]]);
});

test("polls while the socket is down, and stops when it is back", () => {
  const { onSync, onState } = follow();
  sockets[0]?.onerror?.();
  sockets[0]?.onclose?.();
  vi.advanceTimersByTime(2 * POLL_MS);
  expect(onSync).toHaveBeenCalledTimes(3);
  expect(sockets).toHaveLength(2);

  sockets[1]?.push({ type: "sync" });
  vi.advanceTimersByTime(10 * POLL_MS);
  expect(onSync).toHaveBeenCalledTimes(4);
  expect(onState.mock.calls).toEqual([["polling"], ["live"]]);
});

test("polls when the handshake hangs", () => {
  const { onSync } = follow();
  vi.advanceTimersByTime(POLL_MS);
  expect(onSync).toHaveBeenCalledOnce();
});

test("polls when the constructor throws, but not before subscribe returns", () => {
  vi.stubGlobal("WebSocket", undefined);
  const { onSync } = follow();
  expect(onSync).not.toHaveBeenCalled();
  vi.advanceTimersByTime(POLL_MS);
  expect(onSync).toHaveBeenCalledTimes(2);
});

test("leaves nothing running once stopped", () => {
  const { stop } = follow();
  sockets[0]?.onclose?.();
  vi.advanceTimersByTime(POLL_MS);
  stop();
  expect(sockets[1]?.close).toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
});
