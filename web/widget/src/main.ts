// The script's entry: reads the tag, starts capture at once, and shows the widget when it can.
import type { Pin } from "@loopback/api";
import { Recorder } from "./capture/recorder.ts";
import { readConfig } from "./config.ts";
import { contained } from "./contain.ts";
import { HubClient } from "./hub.ts";
import { Picker } from "./pick/picker.ts";
import { followPins } from "./pins/follow.ts";
import { PinStore } from "./pins/store.ts";
import { currentRoute, onRouteChange } from "./route.ts";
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

function start(): void {
  if (window.__loopback) return;
  const config = readConfig();
  if (!config) {
    console.warn('Loopback is off: its script tag needs data-project="your-project".');
    return;
  }

  const hub = new HubClient(config);
  const store = new PinStore(hub, currentRoute());
  window.__loopback = {
    get pins() {
      return structuredClone(store.pins);
    },
    refresh: () => store.refresh(),
    ...config,
    version: LOOPBACK_VERSION,
  };

  // Neither waits for the document: early failures count, and the first listener hears first.
  const recorder = new Recorder();
  const picker = new Picker();
  contained(onRouteChange)((route) => store.setRoute(route));

  const show = contained(() => {
    showWidget({ hub, store, recorder, picker });
    followPins(config, store);
  });
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show);
  else show();
}

contained(start)();
