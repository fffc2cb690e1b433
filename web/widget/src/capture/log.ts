// What is remembered of a tab. Times are milliseconds since the epoch.
import type { FailureKind } from "../instrument/exchange.ts";
import type { Locator } from "../locator.ts";
import type { Fingerprint } from "./fingerprint.ts";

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
  trace_id?: string;
}

export interface Visit<Time = number> {
  route: string;
  at: Time;
}

/** The format is set out in docs/capture.md. */
export interface Step<Time = number> {
  type: "navigate" | "click" | "fill" | "select" | "upload" | "key" | "submit";
  at: Time;
  target?: Locator;
  /** The page did this by itself, so a replay waits for it and does not do it. */
  caused?: true;
  masked?: true;
  url?: string;
  how?: "load" | "reload" | "back_forward" | "route";
  dropped?: number;
  gap?: true;
  button?: number;
  count?: number;
  modifiers?: string[];
  checked?: boolean;
  value?: string;
  truncated?: true;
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
  journey: Visit[];
}

/** What one page hands to the next. */
export interface Handover extends Log {
  fingerprints: Fingerprint[];
  /** Whether the page itself asked for the next one. */
  isLeaving?: boolean;
}

export function lineSignature({ level, message }: Line): string | undefined {
  return level === "error" ? level + message : undefined;
}

export function requestSignature({ summary }: RequestRecord): string | undefined {
  return summary.failed && JSON.stringify(summary);
}
