// Reads the tag, starts capture at once, and shows the widget when the document is ready.
import type { Pin } from "@loopback/api";
import { Recorder } from "./capture/recorder.ts";
import { type Config, readConfig } from "./config.ts";
import { contained, listen } from "./contain.ts";
import type { Load } from "./core.ts";
import { onHotkey } from "./hotkey.ts";
import { listPins } from "./pins/list.ts";
import { listOwnPins } from "./pins/own.ts";
import { PinStore } from "./pins/store.ts";
import { currentRoute, onRouteChange } from "./route.ts";
import { Shield } from "./shield.ts";
import { showWidget } from "./widget.ts";

declare const LOOPBACK_VERSION: string;

declare global {
  interface Window {
    __loopback?: {
      /** The items of the current route. */
      readonly pins: Pin[];
      refresh(): Promise<void>;
      project: string;
      endpoint: string;
      version: string;
    };
  }
}

export const start = contained((loaderFor: (config: Config) => Load) => {
  if (window.__loopback) return;
  const config = readConfig();
  if (!config) {
    console.warn('Loopback is off: its script tag needs data-project="your-project".');
    return;
  }

  const { project, endpoint } = config;
  const unpatchedFetch = fetch.bind(window);
  if (LOOPBACK_FOR_VISITORS) config.visitorSecrets = new Map();
  const list = LOOPBACK_FOR_VISITORS ? listOwnPins : listPins;
  const store = new PinStore((route) => list(config, unpatchedFetch, route), currentRoute());
  window.__loopback = {
    get pins() {
      return structuredClone(store.pins);
    },
    refresh: () => store.refresh(),
    project,
    endpoint,
    version: LOOPBACK_VERSION,
  };

  // None waits for the document: early failures count, and the first listener hears first.
  let startReport: (() => unknown) | undefined;
  onHotkey(config.hotkey, () => startReport?.());
  const shield = new Shield();
  const recorder = new Recorder(shield);
  contained(onRouteChange)((route) => store.setRoute(route));

  const load = loaderFor(config);
  const show = () => {
    startReport = showWidget({ config, store, recorder, shield, fetch: unpatchedFetch, load });
  };
  if (document.readyState === "loading") listen(document, "DOMContentLoaded", show, { once: true });
  else show();
});
