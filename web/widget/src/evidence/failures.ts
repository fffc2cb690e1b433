// Chooses the console lines and requests that are filed.
import type { NetworkEntry } from "@loopback/api";
import {
  lineSignature,
  type Log,
  type RequestRecord,
  requestSignature,
  type Step,
} from "../capture/log.ts";
import { MOST_FILED, trim } from "../capture/recent.ts";
import { TEXT_LIMIT } from "../capture/redact.ts";
import { HANGING_MS } from "../capture/requests.ts";
import type { FailureKind } from "../instrument/exchange.ts";
import { clip } from "../text.ts";
import { isRecent } from "./relevance.ts";
import { answersPost } from "./steps.ts";
import { traceIdIn } from "./trace.ts";
import type { FailedResponse } from "./types.ts";

/** Stands in for a body where the browser gives none. */
const EXPLANATIONS: Partial<Record<FailureKind, string>> = {
  network: "No response: the request failed or timed out.",
  hanging: `No response after ${HANGING_MS / 1000} seconds.`,
  document: "The page itself came with this status.",
  resource: "An image, script, style sheet or media file did not load.",
  eventsource: "The event stream could not connect.",
};

export function consoleOf({ lines }: Log): string[] {
  return trim(lines, MOST_FILED, lineSignature).map(({ level, message }) =>
    clip(`[${level}] ${message}`, TEXT_LIMIT),
  );
}

export function requestsOf({ requests, steps }: Log): {
  network: NetworkEntry[];
  failures: FailedResponse[];
} {
  const all = [...requests, ...failedPages(steps)].sort((a, b) => a.at - b.at);
  const records = trim(all, MOST_FILED, requestSignature);
  return {
    network: records.map(({ summary: { url, method, status }, ms }) => ({
      url,
      method,
      status,
      ms,
    })),
    failures: records.flatMap(({ at, ms, summary, body, request, tracing }) => {
      const { url, method, status = 0, failed, operation } = summary;
      if (!failed) return [];
      return {
        url,
        method,
        status,
        body: body || (EXPLANATIONS[failed] ?? ""),
        kind: failed === "http" ? undefined : failed,
        operation,
        request,
        trace_id: traceIdIn(tracing ?? []),
        at: new Date(at).toISOString(),
        ms,
      };
    }),
  };
}

function failedPages(steps: Step[]): RequestRecord[] {
  return steps.flatMap(({ at, url, status = 0 }, index) => {
    if (!url || status < 400 || !isRecent({ at })) return [];
    const method = answersPost(steps, index) ? "POST" : "GET";
    return { at, summary: { method, url, status, failed: "document" } };
  });
}
