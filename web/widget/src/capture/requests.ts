// Turns the exchanges that the instruments see into records.
import { contained } from "../contain.ts";
import type { ExchangeListener, FailureKind, Outcome } from "../instrument/exchange.ts";
import { errorsIn, GRAPHQL_READ_LIMIT, isGraphql, operationIn } from "./graphql.ts";
import {
  type Log,
  READ_LIMIT,
  type RequestRecord,
  requestSignature,
  type RequestSummary,
} from "./log.ts";
import { MOST_KEPT, trim } from "./recent.ts";
import { shapeOf } from "./shape.ts";
import type { Timeline } from "./timeline.ts";
import type { Mask } from "./tokens.ts";

export const HANGING_MS = 5000;
const MOST_PER_STEP = 8;
const TRACING_HEADERS = /^[\w-]*(?:trace[\w-]*|(?:request|correlation)-?id),.*/gim;

export function recordRequests(
  log: Log,
  timeline: Timeline,
  maskUnfinished: Mask,
): ExchangeListener {
  return (call) => {
    const startedAt = performance.now();
    const url = maskUnfinished(absolute(call.url, call.base).slice(0, READ_LIMIT));
    const summary: RequestSummary = { method: call.method.toUpperCase(), url };
    const record: RequestRecord = { at: Date.now(), summary };
    const step = timeline.cause();
    const caused = step ? (step.requests ??= []) : [];
    if (caused.length < MOST_PER_STEP) caused.push(summary);

    function noteGraphql(body: unknown): boolean {
      const asked = `${url} ${typeof body === "string" ? body.slice(0, READ_LIMIT) : ""}`;
      if (isGraphql(asked)) summary.operation = operationIn(asked);
      return "operation" in summary;
    }
    const mayHideErrors = noteGraphql(call.body);

    const setBody = (text = "") => (record.body = maskUnfinished(text.slice(0, READ_LIMIT)));

    const keep = contained(async ({ status, headers }: Outcome, failed?: FailureKind) => {
      Object.assign(summary, { status, failed });
      record.ms = Math.round(performance.now() - startedAt);
      if (!log.requests.includes(record)) log.requests.push(record);
      trim(log.requests, MOST_KEPT, requestSignature);
      if (!failed) return;

      if (!caused.includes(summary) && caused.length < 2 * MOST_PER_STEP) caused.push(summary);
      record.tracing = [headers?.(), ...new Headers(call.headers)]
        .join("\n")
        .match(TRACING_HEADERS);
      const body = await (call.readBody?.() ?? call.body);
      record.request = shapeOf(body);
      noteGraphql(body);
    });

    const hanging = setTimeout(
      () => call.isAnswering?.() || keep({ status: 0 }, "hanging"),
      HANGING_MS,
    );

    return contained(async (outcome: Outcome) => {
      clearTimeout(hanging);
      timeline.prolong(step);
      const failed = outcome.kind ?? (outcome.status >= 400 ? "http" : undefined);
      keep(outcome, failed);
      if (failed) {
        setBody(outcome.reason);
        return outcome.read?.(READ_LIMIT, setBody);
      }

      // Nothing else is ever read, because a copy of a stream has to be buffered.
      if (!mayHideErrors || !/^content-type,[\w/+-]*json/m.test(outcome.headers?.() ?? "")) return;
      let answer = "";
      await outcome.read!(GRAPHQL_READ_LIMIT, (text) => (answer = text));
      if (setBody(errorsIn(answer))) keep(outcome, "graphql");
    });
  };
}

function absolute(url: string, base?: string): string {
  try {
    return new URL(url, base).href;
  } catch {
    // A malformed URL may be the very bug.
    return url;
  }
}
