// The inbox's settings, as this browser keeps them.
import { recall, remember } from "../../../../widget/src/storage.ts";
import { parseObject } from "../../../../widget/src/text.ts";
import { createStore } from "../../ui/store.ts";
import type { InboxHost, InboxSettings } from "../host.ts";
import { SOUND_NAMES } from "../sounds.ts";

const KEY = "inbox";
let chosen: Partial<InboxSettings> = { ...parseObject(recall(KEY) ?? "") };
const current = createStore(resolve());

export const settings: InboxHost["settings"] = {
  get: current.get,
  subscribe: current.subscribe,
  change(patch) {
    chosen = { ...chosen, ...patch };
    current.set(resolve());
    remember(KEY, JSON.stringify(chosen));
  },
};

function resolve(): InboxSettings {
  const preferred = chosen.language ?? navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));
  return {
    language: preferred?.startsWith("zh") ? "zh" : "en",
    ctrlEnterSend: chosen.ctrlEnterSend !== false,
    sound: [...SOUND_NAMES, "none" as const].find((name) => name === chosen.sound) ?? "chime",
  };
}
