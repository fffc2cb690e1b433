// Chooses the console lines and requests that are filed.
import type { NetworkEntry } from "@loopback/api";
import { lineSignature, type Log, requestSignature } from "../capture/log.ts";
import { MOST_FILED, trim } from "../capture/recent.ts";
import { TEXT_LIMIT } from "../capture/redact.ts";
import { clip } from "../text.ts";
import type { FailedResponse } from "./types.ts";

/** What failed on an earlier page longer ago than this is another story. */
const EARLIER_PAGE_MS = 5 * 60_000;

export function consoleOf({ lines }: Log): string[] {
  return filed(lines, lineSignature).map(({ level, message }) =>
    clip(`[${level}] ${message}`, TEXT_LIMIT),
  );
}

export function requestsOf({ requests }: Log): {
  network: NetworkEntry[];
  failures: FailedResponse[];
} {
  const records = filed(requests, requestSignature);
  return {
    network: records.map(({ summary: { url, method, status }, ms }) => ({
      url,
      method,
      status,
      ms,
    })),
    failures: records.flatMap(({ summary, body = "", request, trace_id }) => {
      const { url, method, status = 0, failed, operation } = summary;
      if (!failed) return [];
      const kind = failed === "http" ? undefined : failed;
      if (failed === "hanging") body = "No response had come after 5 seconds.";
      return { url, method, status, body, kind, operation, request, trace_id };
    }),
  };
}

function filed<Entry extends { at: number }>(
  entries: Entry[],
  signatureOf: (entry: Entry) => string | undefined,
): Entry[] {
  const loadedAt = Date.now() - performance.now();
  return trim(
    entries.filter(({ at }) => at > loadedAt - EARLIER_PAGE_MS),
    MOST_FILED,
    signatureOf,
  );
}
