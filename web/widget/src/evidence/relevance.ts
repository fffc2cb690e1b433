// Takes out of the log what says nothing about the app as it is now.
import type { Log, RequestSummary, Step } from "../capture/log.ts";
import type { Config } from "../config.ts";

/** What failed on an earlier page longer ago than this is another story. */
const EARLIER_PAGE_MS = 5 * 60_000;
const OWN_FILE = /\/widget\.(ui|source|screenshot)\.js/;

export function relevantPartOf({ lines, requests, steps }: Log, { endpoint, hotkey }: Config): Log {
  const ownSocket = `${endpoint.replace(/^http/, "ws")}/`;
  const isTelling = ({ url, status, failed }: RequestSummary) => {
    const isAbortedOrOpaque = status === 0 && !failed;
    return !isAbortedOrOpaque && !url.startsWith(ownSocket) && !OWN_FILE.test(url);
  };
  return {
    lines: lines.filter(isRecent),
    requests: requests.filter((record) => isRecent(record) && isTelling(record.summary)),
    steps: steps
      .filter((step) => !isHotkey(step, hotkey))
      .map((step) => ({ ...step, requests: step.requests?.filter(isTelling) })),
  };
}

export function isRecent({ at }: { at: number }): boolean {
  const loadedAt = Date.now() - performance.now();
  return at > loadedAt - EARLIER_PAGE_MS;
}

/** In a frame, the recorder hears the widget's own hotkey before the widget does. */
function isHotkey({ key, modifiers = [] }: Step, hotkey: string): boolean {
  const wanted = hotkey
    .toLowerCase()
    .replace("ctrl", "control")
    .split(/\s*\+\s*/);
  const wantedKey = wanted.pop();
  // With Option held, a key types some other sign.
  const isKey = key?.toLowerCase() === wantedKey || /[^ -~]/.test(key ?? "");
  return isKey && wanted.sort().join() === modifiers.toSorted().join().toLowerCase() && !!hotkey;
}
