import { subscribe } from "@loopback/api/live";
import type { Config } from "../config.ts";
import { contained, listen } from "../contain.ts";
import type { PinStore } from "./store.ts";

/** Keeps the store in step with the hub for as long as the page is open. */
export function followPins(config: Config, store: PinStore, onSync: () => unknown): void {
  const connect = () =>
    subscribe({
      ...config,
      onSync: contained(() => store.refresh().then(onSync)),
      onChanges: contained((pins, removed) => store.apply(pins, removed)),
      onState: contained((state) => store.setTransport(state)),
    });

  let disconnect = connect();
  // An open socket would keep the app's page out of the back-forward cache.
  listen(window, "pagehide", () => disconnect());
  listen<PageTransitionEvent>(window, "pageshow", ({ persisted }) => {
    if (persisted) disconnect = connect();
  });
}
