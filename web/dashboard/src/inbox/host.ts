// All that the inbox needs from outside, so that a page and an editor's webview can both mount it.
import type { SoundName } from "./sounds.ts";

export type Language = "en" | "zh";

export interface InboxSettings {
  language: Language;
  /** If false, Enter sends from the multiline box, and Shift+Enter starts a line. */
  ctrlEnterSend: boolean;
  sound: SoundName | "none";
}

export interface HostRequest {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** From the hub's root, with its query: `/api/asks?state=pending`. */
  path: string;
  json?: unknown;
  /** A body that is a file, with its media type. */
  file?: { bytes: Uint8Array<ArrayBuffer>; type: string };
  /** The page is closing, and the request should outlive it. */
  keepalive?: boolean;
}

export interface HostResponse {
  status: number;
  /** The parsed JSON, or `undefined` if the body is none. */
  body: unknown;
}

/** `pending` comes with each connection, and after each change of the inbox. */
export type InboxEvent = { connected: true; pending: string[] } | { connected: false };

export interface InboxHost {
  /** Resolves with any status, and rejects only when no answer came. */
  request(request: HostRequest): Promise<HostResponse>;
  /** The bytes at an attachment's `url`. The inbox shows them through a `blob:` URL. */
  readFile(url: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Tells the listener the present state once it is known, then each change. Returns its end. */
  subscribe(listener: (event: InboxEvent) => void): () => void;
  settings: {
    /** The same object until a setting changes. */
    get: () => InboxSettings;
    subscribe: (listener: () => void) => () => void;
    change: (patch: Partial<InboxSettings>) => void;
  };
  /** The host tells the person of a new question itself, so the inbox offers no desktop notification. */
  notifiesItself: boolean;
  /** The host plays the sound for a new question itself. The inbox then plays only previews. */
  soundsItself: boolean;
  /** The person's token may see questions, and not answer them. */
  isReadOnly?: boolean;
  /** The folder that a reply queued here is meant for. Without one, any checkpoint takes it. */
  defaultFolder?: string;
  /** Opens an http(s) link of a prompt. Without it, the link opens as any link does. */
  openLink?: (url: string) => void;
}
