// Turns the exchanges that the instruments see into records.
import { contained } from "../contain.ts";
import type { Call, ExchangeListener, FailureKind, Outcome } from "../instrument/exchange.ts";
import { errorsIn, GRAPHQL_READ_LIMIT, isGraphql, operationIn } from "./graphql.ts";
import { type Log, type RequestRecord, requestSignature, type RequestSummary } from "./log.ts";
import { MOST_KEPT, trim } from "./recent.ts";
import { shapeOf } from "./shape.ts";
import type { Timeline } from "./timeline.ts";
import { traceIdIn } from "./trace.ts";

const HANGING_MS = 5000;
const MOST_PER_STEP = 8;
/** More than a report keeps, so that a secret lying across the cut is still whole when masked. */
export const READ_LIMIT = 4096;

export function recordRequests(
  log: Log,
  timeline: Timeline,
  maskUnfinished: (text: string) => string,
): ExchangeListener {
  return (call) => {
    const startedAt = performance.now();
    const summary: RequestSummary = {
      method: call.method.toUpperCase(),
      url: maskUnfinished(absolute(call)),
    };
    const record: RequestRecord = { at: Date.now(), summary };
    const step = timeline.cause();
    const caused = step ? (step.requests ??= []) : [];
    const mayHideErrors = isGraphql(summary.url, call.body);
    const nameOperation = (body: unknown) => {
      if (mayHideErrors)
        summary.operation = operationIn(`${summary.url} ${typeof body === "string" ? body : ""}`);
    };
    nameOperation(call.body);
    if (caused.length < MOST_PER_STEP) caused.push(summary);

    function keep(status: number): void {
      summary.status = status;
      record.ms = Math.round(performance.now() - startedAt);
      remove(log.requests, record);
      log.requests.push(record);
      trim(log.requests, MOST_KEPT, requestSignature);
    }

    function setBody(text: string): void {
      record.body = maskUnfinished(text.slice(0, READ_LIMIT));
    }

    const fail = contained(async (kind: FailureKind, { status, headers }: Outcome) => {
      summary.failed = kind;
      keep(status);
      if (!caused.includes(summary) && caused.length < 2 * MOST_PER_STEP) caused.push(summary);
      record.trace_id = traceIdIn(
        [...(headers?.() ?? []), ...new Headers(call.headers)].join("\n"),
      );
      const body = call.readBody ? await call.readBody() : call.body;
      record.request = shapeOf(body);
      nameOperation(body);
    });

    const hanging = setTimeout(() => {
      if (!call.isAnswering?.()) fail("hanging", { status: 0 });
    }, HANGING_MS);

    return contained(async (outcome?: Outcome) => {
      clearTimeout(hanging);
      summary.failed = undefined;
      if (!outcome) {
        remove(caused, summary);
        return remove(log.requests, record);
      }

      timeline.prolong(step);
      const kind = outcome.kind ?? (outcome.status >= 400 && "http");
      if (kind) {
        fail(kind, outcome);
        setBody(outcome.reason ?? "");
        return outcome.read?.(READ_LIMIT, setBody);
      }

      keep(outcome.status);
      // Nothing else is ever read, because a copy of a stream has to be buffered.
      if (
        !mayHideErrors ||
        !/^content-type,[\w/+-]*json/m.test([...(outcome.headers?.() ?? [])].join("\n"))
      )
        return;
      let answer = "";
      await outcome.read?.(GRAPHQL_READ_LIMIT, (text) => (answer = text));
      const errors = errorsIn(answer);
      if (!errors) return;
      fail("graphql", outcome);
      setBody(errors);
    });
  };
}

function remove<Entry>(entries: Entry[], entry: Entry): void {
  const index = entries.indexOf(entry);
  if (index >= 0) entries.splice(index, 1);
}

function absolute({ url, base }: Call): string {
  // A data URL is its whole content, and a malformed one may be the very bug.
  if (url.startsWith("data:")) return url.slice(0, 40);
  try {
    return new URL(url, base).href.slice(0, READ_LIMIT);
  } catch {
    return url.slice(0, READ_LIMIT);
  }
}
