// What is remembered of a tab. Times are milliseconds since the epoch.
import type { FailureKind } from "../instrument/exchange.ts";
import type { Locator } from "../locator.ts";

/** More than a report keeps, so that a secret lying across the cut is still whole when masked. */
export const READ_LIMIT = 4096;

export interface Line {
  at: number;
  level: string;
  message: string;
}

export interface RequestSummary {
  method: string;
  url: string;
  /** A GraphQL operation's name, since they all share one URL. */
  operation?: string;
  /** Absent while in flight, and 0 when no response came. */
  status?: number;
  failed?: FailureKind;
}

export interface RequestRecord {
  at: number;
  /** Shared with the step that caused the request. */
  summary: RequestSummary;
  ms?: number;
  body?: string;
  request?: unknown;
  /** The headers that may hold a trace id, as `name,value`. */
  tracing?: string[] | null;
}

/** As it is recorded. `evidence/steps.ts` makes of it what docs/capture.md describes. */
export interface Step {
  type: "navigate" | "click" | "fill" | "select" | "upload" | "key" | "submit";
  at: number;
  target?: Locator;
  /** The page did this by itself, so a replay waits for it and does not do it. */
  caused?: true;
  masked?: true;
  url?: string;
  how?: NavigationTimingType | "route";
  status?: number;
  gap?: true;
  button?: number;
  count?: number;
  modifiers?: string[];
  checked?: boolean;
  value?: string;
  options?: { value: string; label: string }[];
  key?: string;
  method?: string;
  requests?: RequestSummary[];
  errors?: string[];
}

export interface Log {
  lines: Line[];
  requests: RequestRecord[];
  steps: Step[];
}

/** What one page hands to the next. */
export interface Handover extends Log {
  fingerprints: number[];
  /** Whether the page itself asked for the next one. */
  isLeaving?: boolean;
}

export function lineSignature({ level, message }: Line): string | undefined {
  return level === "error" ? level + message : undefined;
}

export function requestSignature({ summary }: RequestRecord): string | undefined {
  return summary.failed && JSON.stringify(summary);
}
