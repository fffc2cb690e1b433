// What the queue shows, as it is written in the page's URL.
import type { ListFilter, ListRequest } from "../hub/list.ts";
import { SEVERITY_LABELS, STATUS_LABELS, TYPE_LABELS, valuesOf } from "../workflow/vocabulary.ts";

export const PAGE_SIZE = 50;

export interface Filters extends ListFilter {
  /** Counted from 1. */
  page?: number;
}

/** A value that the hub would refuse is ignored, so that a mistyped link still shows a queue. */
export function parseFilters(search: string): Filters {
  const parameters = new URLSearchParams(search);
  const oneOf = <Value extends string>(name: string, labels: Record<Value, string>) =>
    valuesOf(labels).find((value) => value === parameters.get(name)?.toLowerCase());
  const awaiting = parameters.get("view") === "awaiting";
  const page = parameters.get("page") ?? "";
  return {
    awaiting,
    project: parameters.get("project")?.trim() || undefined,
    status: awaiting ? undefined : oneOf("status", STATUS_LABELS),
    severity: oneOf("severity", SEVERITY_LABELS),
    type: oneOf("type", TYPE_LABELS),
    q: parameters.get("q") || undefined,
    page: /^[1-9]\d{0,6}$/.test(page) ? Number(page) : 1,
  };
}

export function queueUrl({ awaiting, page = 1, ...values }: Filters): string {
  const parameters = new URLSearchParams(awaiting ? { view: "awaiting" } : {});
  for (const [name, value] of Object.entries(values)) if (value) parameters.set(name, value);
  if (page > 1) parameters.set("page", String(page));
  const search = parameters.toString();
  return search ? `/queue?${search}` : "/queue";
}

export function listRequest({ page = 1, q, ...values }: Filters): ListRequest {
  return { ...values, q: q?.trim(), offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
}

/** Whether anything narrows the list beyond its view and its project. */
export function isNarrowed({ status, severity, type, q }: Filters): boolean {
  return Boolean(status ?? severity ?? type ?? q);
}
