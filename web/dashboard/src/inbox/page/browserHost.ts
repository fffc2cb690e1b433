// The inbox's host in a page that the hub serves.
import { followAsks } from "../../hub/asks.ts";
import { send } from "../../hub/request.ts";
import type { InboxHost } from "../host.ts";
import { settings } from "./settings.ts";

const TIMEOUT_MS = 30_000;
/** 5 MB over a poor mobile link. */
const UPLOAD_TIMEOUT_MS = 300_000;

export const browserHost: InboxHost = {
  async request({ method, path, json, file, keepalive = false }) {
    const response = await fetch(path, {
      method,
      keepalive,
      headers: { Accept: "application/json", "Content-Type": file?.type ?? "application/json" },
      body: file ? new Blob([file.bytes]) : json === undefined ? null : JSON.stringify(json),
      signal: AbortSignal.timeout(file ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, body: isJson ? await response.json() : undefined };
  },
  readFile: async (url) => new Uint8Array(await (await send(url, {})).arrayBuffer()),
  subscribe: (listener) => followAsks(listener, { isInbox: true }),
  settings,
  notifiesItself: false,
  soundsItself: false,
};
