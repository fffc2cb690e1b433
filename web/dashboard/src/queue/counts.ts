import type { Stats, Status } from "@loopback/api";
import { ACTIVE_STATUSES } from "../workflow/vocabulary.ts";

export interface Counts {
  total: number;
  /** Accepted and not yet finished. */
  active: number;
  awaiting: number;
  withStatus: (status: Status) => number;
}

/** The counts of one project, or of all together. */
export function countItems(stats: Stats, project?: string): Counts {
  const rows = stats.projects.filter((row) => !project || row.project === project);
  const sum = (count: (row: Stats["projects"][number]) => number | undefined) =>
    rows.reduce((total, row) => total + (count(row) ?? 0), 0);
  const withStatus = (status: Status) => sum((row) => row.by_status[status]);
  const awaiting = sum((row) => row.awaiting_acceptance);
  return {
    total: sum((row) => row.total),
    active: ACTIVE_STATUSES.reduce((total, status) => total + withStatus(status), -awaiting),
    awaiting,
    withStatus,
  };
}
