// A visitor's pins, from a public hub. It shows an item only to the bearer of its secret.
import type { OwnPins, Pin } from "@loopback/api";
import { POLL_MS } from "@loopback/api/live";
import type { Config } from "../config.ts";
import { contained, listen } from "../contain.ts";
import { recallAll } from "../storage.ts";
import type { PinStore } from "./store.ts";

const TIMEOUT_MS = 15_000;

const MOST_SECRETS = 200;

/** A visitor who has filed nothing asks the hub nothing. */
export async function listOwnPins(
  { endpoint, project, visitorSecrets }: Config,
  unrecordedFetch: typeof fetch,
  route: string,
): Promise<Pin[]> {
  // Ids sort by age.
  const newest = [...recallAll("secret:"), ...visitorSecrets!].sort().slice(-MOST_SECRETS);
  if (!newest.length) return [];
  // As plain text it needs no preflight.
  const response = await unrecordedFetch(`${endpoint}/own-pins`, {
    method: "POST",
    body: JSON.stringify({ project, route, secrets: Object.fromEntries(newest) }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  // A refusal has no items, so it throws.
  return [...((await response.json()) as OwnPins).items];
}

/** Polls while a pin is in view. A site's visitors could use up all the sockets of a hub. */
export function followOwnPins(store: PinStore): void {
  const refresh = () => document.hidden || store.refresh();
  store.setTransport("polling");
  void store.refresh();
  setInterval(
    contained(() => store.pins.length && refresh()),
    POLL_MS,
  );
  // Another tab may have filed a report meanwhile.
  listen(document, "visibilitychange", refresh);
}
