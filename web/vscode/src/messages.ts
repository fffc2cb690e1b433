// What the panel's page and the extension host say to each other.
import type { InboxEvent, InboxSettings } from "../../dashboard/src/inbox/host.ts";

export interface HubRequest {
  method: string;
  path: string;
  body?: string | Uint8Array<ArrayBuffer>;
  /** The body's media type, if it is not JSON. */
  type?: string;
}

export interface HubReply {
  status: number;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface PanelState {
  settings: InboxSettings;
  folder?: string;
}

export type FromPage =
  | { type: "ready" }
  | { type: "request"; id: number; request: HubRequest }
  | { type: "settings"; patch: Partial<InboxSettings> };

export type ToPage =
  | { type: "state"; state: PanelState }
  | { type: "inbox"; event: InboxEvent }
  | { type: "sound" }
  | { type: "reply"; id: number; reply: HubReply }
  | { type: "failure"; id: number; reason: string };
