// Weaves a report's steps, routes, requests and console lines into one order.
// Only steps and routes have times, so a request or a line goes under the step that names it.
import type { Item } from "@loopback/api";
import type { FiledStep } from "../../../../widget/src/evidence/types.ts";
import {
  actionOf,
  inWords,
  isImplied,
  type Short,
  shortener,
} from "../../../../widget/src/evidence/words.ts";
import type { Captured, FailedResponse, Visit } from "../captured.ts";

export interface Exchange extends Omit<FailedResponse, "status"> {
  status?: number;
  ms?: number;
  isFailure: boolean;
}

export interface Moment {
  kind: FiledStep["type"] | "written" | "rest";
  text: string;
  at?: string;
  requests: Exchange[];
  errors: string[];
  /** Console lines that are no errors. */
  lines: string[];
}

type Report = Pick<Item, "url" | "network" | "console" | "repro_steps">;

const ERROR_LINE = /^\W*(error|uncaught|unhandled)/i;
/** The widget notes a visit and its step apart, a moment from each other. */
const SAME_NAVIGATION_MS = 5000;

export function momentsOf(report: Report, captured: Captured): Moment[] {
  const { steps, journey } = captured;
  const short = shortener(report.url ?? steps[0]?.url);
  const shorten = <T extends Request>(request: T) => ({ ...request, url: short(request.url) });
  const requests = exchangesOf(report.network.map(shorten), captured.failedResponses.map(shorten));
  const lines = [...report.console];

  // A report keeps the latest requests and lines, so the latest step has the first pick.
  const recorded = steps
    .toReversed()
    .map((step) => momentOf(step, requests, lines, short))
    .reverse()
    .filter(
      (moment, index) =>
        moment.requests.length + moment.errors.length > 0 ||
        !isImplied(steps[index]!, steps[index + 1]),
    );
  const written = steps.length > 0 ? [] : report.repro_steps.map((text) => plain("written", text));
  const visits = journey.filter((visit) => !steps.some((step) => isVisitOf(step, visit)));
  const moments = [...withVisits(recorded, visits), ...written];

  if (requests.length + lines.length > 0) {
    moments.push({
      ...plain("rest", steps.length > 0 ? "Not tied to a step" : "Captured with the report"),
      requests,
      errors: lines.filter((line) => ERROR_LINE.test(line)),
      lines: lines.filter((line) => !ERROR_LINE.test(line)),
    });
  }
  return moments;
}

/** The written steps, where the timeline shows recorded ones and these say something else. */
export function stepsInOtherWords({ repro_steps: written }: Report, { steps }: Captured): string[] {
  return steps.length > 0 && inWords(steps).join("\n") !== written.join("\n") ? written : [];
}

export function wentWrong({ requests, errors }: Moment): boolean {
  return errors.length > 0 || requests.some(({ isFailure }) => isFailure);
}

function plain(kind: Moment["kind"], text: string, at?: string): Moment {
  return { kind, text, at, requests: [], errors: [], lines: [] };
}

/** Takes what the step caused out of `requests` and `lines`. */
function momentOf(step: FiledStep, requests: Exchange[], lines: string[], short: Short): Moment {
  const { url = "", status = 0 } = step;
  const page = status >= 400 ? [{ method: "GET", url, status, failed: "document" }] : [];
  const caused = [...page, ...(step.requests ?? [])].reverse().map(({ failed, ...request }) => {
    const isFailure = !!failed || isBad(request.status);
    const named = { ...request, url: short(request.url), kind: failed, isFailure };
    const known = takeLast(
      requests,
      (other) => isSame(named, other) && other.isFailure === isFailure,
    );
    return { ...named, ...known };
  });
  const errors = (step.errors ?? []).map((error) => {
    const start = error.replace(/…$/, "");
    return takeLast(lines, (line) => ERROR_LINE.test(line) && line.includes(start)) ?? error;
  });
  const action = step.type === "submit" ? "The form is submitted" : actionOf(step, short);
  const text = step.gap ? `${action} (later steps are missing)` : action;
  return { ...plain(step.type, text, step.at), requests: caused.reverse(), errors };
}

/** Each request once, with its body if it failed. */
function exchangesOf(network: Report["network"], failures: FailedResponse[]): Exchange[] {
  const unmatched = [...failures];
  const listed = network.toReversed().map((request) => {
    const failure = takeLast(unmatched, (other) => isSame(request, other));
    return { ...request, ...failure, isFailure: !!failure || isBad(request.status) };
  });
  return [...unmatched.map((failure) => ({ ...failure, isFailure: true })), ...listed.reverse()];
}

type Request = Pick<Exchange, "url" | "method" | "status" | "operation">;

function isSame(one: Request, other: Request): boolean {
  const agree = (a: unknown, b: unknown) => a === undefined || b === undefined || a === b;
  return (
    one.url === other.url &&
    (one.status ?? 0) === (other.status ?? 0) &&
    agree(one.method, other.method) &&
    agree(one.operation, other.operation)
  );
}

function isBad(status: number | undefined): boolean {
  return status !== undefined && (status === 0 || status >= 400);
}

function takeLast<T>(list: T[], fits: (entry: T) => boolean): T | undefined {
  const index = list.findLastIndex(fits);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

function isVisitOf(step: FiledStep, { route, at = "" }: Visit): boolean {
  const apart = Math.abs(Date.parse(step.at) - Date.parse(at));
  return step.type === "navigate" && !!step.url?.includes(route) && apart < SAME_NAVIGATION_MS;
}

/** Puts each visit before the first step that is later. One with no time goes first. */
function withVisits(steps: Moment[], visits: Visit[]): Moment[] {
  const moments: Moment[] = [];
  let next = 0;
  for (const { route, at } of visits) {
    while (Date.parse(steps[next]?.at ?? "") <= Date.parse(at ?? "")) moments.push(steps[next++]!);
    moments.push(plain("navigate", `Visit ${route}`, at));
  }
  return [...moments, ...steps.slice(next)];
}
