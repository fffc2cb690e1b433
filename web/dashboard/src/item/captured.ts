// Reads `extra`, which any producer may fill in any way.
import type { FiledStep } from "../../../widget/src/evidence/types.ts";
import type { SourceLocation } from "../../../widget/src/source/location.ts";
import { isRecord, isString } from "./shapes.ts";
import { isStep } from "./timeline/isStep.ts";

export interface FailedResponse {
  url: string;
  /** 0 when no response came. */
  status: number;
  method?: string;
  body?: unknown;
  kind?: unknown;
  operation?: unknown;
  /** The request's body, as names and types. */
  request?: unknown;
  trace_id?: unknown;
}

export interface Visit {
  route: string;
  at?: string;
}

export interface Captured {
  source: SourceLocation[];
  failedResponses: FailedResponse[];
  context: [string, unknown][];
  journey: Visit[];
  steps: FiledStep[];
  selection?: string;
  elementHtml?: string;
  viewport?: string;
  userAgent?: string;
  /** The event's page in Sentry or PostHog. */
  trackerUrl?: string;
  /** Unknown keys, and whatever a known key held in another shape: nothing is hidden. */
  other: [string, unknown][];
}

export function readCaptured(extra: Record<string, unknown>): Captured {
  const other = new Map(Object.entries(extra));

  function take<T>(key: string, fits: (value: unknown) => value is T): T | undefined {
    const value = other.get(key);
    if (!fits(value)) return undefined;
    other.delete(key);
    return value;
  }

  function takeEach<T>(key: string, fits: (entry: unknown) => entry is T): T[] {
    const entries: unknown[] = take(key, Array.isArray) ?? [];
    const misfits = entries.filter((entry) => !fits(entry));
    if (misfits.length > 0) other.set(key, misfits);
    return entries.filter(fits);
  }

  // These serve replays and agents. People find them in the report as it was filed.
  for (const key of ["anchor", "area", "element", "page", "preferences"]) take(key, isRecord);
  take("pinned_steps", Array.isArray);
  take("previous_report_at", isString);
  take("reported_at", isString);

  return {
    source: takeEach("source", isSourceLocation),
    failedResponses: takeEach("failed_responses", isFailedResponse),
    context: Object.entries(take("context", isRecord) ?? {}),
    journey: takeEach("journey", isVisit),
    steps: takeEach("steps", isStep),
    selection: take("selection", isString),
    elementHtml: take("element_html", isString),
    viewport: take("viewport", isString),
    userAgent: take("user_agent", isString),
    trackerUrl: take("sentry_url", isString) ?? take("posthog_url", isString),
    other: [...other],
  };
}

function isFailedResponse(value: unknown): value is FailedResponse {
  return (
    isRecord(value) &&
    isString(value.url) &&
    typeof value.status === "number" &&
    isString(value.method ?? "")
  );
}

function isSourceLocation(value: unknown): value is SourceLocation {
  return (
    isRecord(value) &&
    isString(value.file) &&
    typeof (value.line ?? 0) === "number" &&
    isString(value.component ?? "")
  );
}

function isVisit(value: unknown): value is Visit {
  return isRecord(value) && isString(value.route) && isString(value.at ?? "");
}
