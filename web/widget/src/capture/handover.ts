// Carries the masked log from one page of a tab to the next.
import { contained } from "../contain.ts";
import { type Handover, lineSignature, requestSignature } from "./log.ts";

/** The number is the format's. A frame with a widget of its own shares the tab's storage. */
const storageKey = () => `loopback:capture:1${window === top ? "" : ":frame"}`;

export function readHandover(): Handover {
  const handover: Handover = { lines: [], requests: [], steps: [], fingerprints: [] };
  contained(() => Object.assign(handover, JSON.parse(sessionStorage.getItem(storageKey())!)))();
  return handover;
}

/** Of lines and requests, only what went wrong outlives its page. */
export function writeHandover(handover: Handover): void {
  const lines = handover.lines.filter(lineSignature);
  const requests = handover.requests.filter(requestSignature);
  sessionStorage.setItem(storageKey(), JSON.stringify({ ...handover, lines, requests }));
}
