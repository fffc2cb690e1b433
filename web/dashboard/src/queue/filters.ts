// What the queue shows, as it is written in the page's URL.
import type { ItemType, Severity, Status } from "@loopback/api";
import type { ListFilter } from "../hub/list.ts";
import {
  ACTIVE_STATUSES,
  SEVERITY_LABELS,
  STATUS_LABELS,
  TYPE_LABELS,
  WAITING_STATUSES,
  valuesOf,
} from "../workflow/vocabulary.ts";

const ROWS_IN_A_PAGE = 50;

export interface Filters {
  /** Only the reports that await acceptance. It takes the place of `status`. */
  awaiting?: boolean;
  /** Finished and untrusted items too. */
  all?: boolean;
  project?: string;
  status?: Status;
  severity?: Severity;
  type?: ItemType;
  route?: string;
  assignee?: string;
  q?: string;
  /** Where the list starts out, counted from 1. */
  page?: number;
}

export const FILTER_NAMES = {
  status: "Status",
  severity: "Severity",
  type: "Type",
  project: "Project",
  route: "Route",
  assignee: "Assignee",
};

export type FilterField = keyof typeof FILTER_NAMES;

/** A value that the hub would refuse is ignored, so that a mistyped link still shows a queue. */
export function parseFilters(search: string): Filters {
  const parameters = new URLSearchParams(search);
  const oneOf = <Value extends string>(name: string, labels: Record<Value, string>) =>
    valuesOf(labels).find((value) => value === parameters.get(name)?.toLowerCase());
  const awaiting = parameters.get("view") === "awaiting";
  const page = parameters.get("page") ?? "";
  return {
    awaiting,
    all: parameters.get("view") === "all",
    project: parameters.get("project")?.trim() || undefined,
    status: awaiting ? undefined : oneOf("status", STATUS_LABELS),
    severity: oneOf("severity", SEVERITY_LABELS),
    type: oneOf("type", TYPE_LABELS),
    route: parameters.get("route") || undefined,
    assignee: parameters.get("assignee") || undefined,
    q: parameters.get("q") || undefined,
    page: /^[1-9]\d{0,6}$/.test(page) ? Number(page) : 1,
  };
}

export function queueUrl({ awaiting, all, page = 1, ...values }: Filters): string {
  const parameters = new URLSearchParams();
  if (awaiting || all) parameters.set("view", awaiting ? "awaiting" : "all");
  for (const [name, value] of Object.entries(values)) if (value) parameters.set(name, value);
  if (page > 1) parameters.set("page", String(page));
  const search = parameters.toString();
  return search ? `/queue?${search}` : "/queue";
}

export function listFilter(filters: Filters): ListFilter {
  const { project, severity, type, route, assignee } = filters;
  const q = filters.q?.trim() || undefined;
  return { ...scopeOf(filters), project, severity, type, route, assignee_agent: assignee, q };
}

function scopeOf(filters: Filters): Pick<ListFilter, "statuses" | "trusted"> {
  const { awaiting, status } = filters;
  if (awaiting) return { statuses: WAITING_STATUSES, trusted: false };
  if (status) {
    return { statuses: [status], trusted: WAITING_STATUSES.includes(status) || undefined };
  }
  return showsEverything(filters) ? {} : { statuses: ACTIVE_STATUSES, trusted: true };
}

/** Whoever searches wants the item wherever it has got to. */
export function showsEverything({ all, q }: Filters): boolean {
  return Boolean(all || q?.trim());
}

export function firstRow({ page = 1 }: Filters): number {
  return (page - 1) * ROWS_IN_A_PAGE;
}

/** Whether anything narrows the list beyond its view and its project. */
export function isNarrowed({ status, severity, type, route, assignee, q }: Filters): boolean {
  return Boolean(status ?? severity ?? type ?? route ?? assignee ?? q);
}
