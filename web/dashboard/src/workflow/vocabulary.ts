// The queue's fixed values, in display order, with the words that people see.
import type { Item, Status, VerifiedBy } from "@loopback/api";

export { SEVERITY_LABELS, SEVERITY_NAMES, TYPE_LABELS } from "@loopback/api/labels";

export const STATUS_LABELS: Record<Status, string> = {
  open: "Open",
  triaged: "Triaged",
  in_progress: "In progress",
  fixed: "Fixed",
  verified: "Verified",
  wontfix: "Won’t fix",
};

export const WAITING_STATUSES: Status[] = ["open", "triaged"];
export const ACTIVE_STATUSES: Status[] = [...WAITING_STATUSES, "in_progress", "fixed"];

const VERIFIED_LABELS: Record<VerifiedBy, string> = {
  replay: "Verified by replay",
  command: "Verified by a test command",
  person: "Confirmed by a person",
  claim: "Verified on the agent’s word",
};

/** The status, and how it was earned if it is `verified`. */
export function statusInWords({ status, verified_by: grounds, merged_into }: Item): string {
  if (merged_into && status === "wontfix") return "Duplicate";
  return grounds ? VERIFIED_LABELS[grounds] : STATUS_LABELS[status];
}

export function valuesOf<Value extends string>(labels: Record<Value, string>): Value[] {
  return Object.keys(labels) as Value[];
}

/** A dismissed report stays untrusted, but it no longer waits for anyone. */
export function awaitsAcceptance(item: Item): boolean {
  return !item.trusted && WAITING_STATUSES.includes(item.status);
}
