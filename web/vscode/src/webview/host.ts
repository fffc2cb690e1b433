// The inbox's host, made of messages.
import type { InboxEvent, InboxHost } from "../../../dashboard/src/inbox/host.ts";
import { playSound } from "../../../dashboard/src/inbox/sounds.ts";
import type { PanelState } from "../messages.ts";
import { listen, post, request } from "./bridge.ts";

/** Resolves once the extension host has told the settings. */
export function connect(): Promise<InboxHost> {
  let state: PanelState;
  let latest: InboxEvent | undefined;

  const host: InboxHost = {
    async request({ method, path, json, file }) {
      const body = file?.bytes ?? (json === undefined ? undefined : JSON.stringify(json));
      const { status, bytes } = await request({
        method,
        path,
        body,
        type: file?.type || undefined,
      });
      return { status, body: parsed(bytes) };
    },
    async readFile(path) {
      const { status, bytes } = await request({ method: "GET", path });
      if (status !== 200) throw new Error(`${path} answered ${status}.`);
      return bytes;
    },
    subscribe(listener) {
      if (latest) listener(latest);
      return listen((message) => message.type === "inbox" && listener(message.event));
    },
    settings: {
      get: () => state.settings,
      subscribe: (listener) => listen((message) => message.type === "state" && listener()),
      change: (patch) => post({ type: "settings", patch }),
    },
    notifiesItself: true,
    // Every window's panel hears of a question, and only the chosen one is to sound.
    soundsItself: true,
    get defaultFolder() {
      return state.folder;
    },
  };

  return new Promise((resolve) => {
    listen((message) => {
      if (message.type === "inbox") latest = message.event;
      if (message.type === "sound") void playSound(state.settings.sound);
      if (message.type !== "state") return;
      state = message.state;
      document.documentElement.lang = state.settings.language;
      resolve(host);
    });
    post({ type: "ready" });
  });
}

function parsed(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}
