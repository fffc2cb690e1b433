import type { Stats, Status } from "@loopback/api";

export interface Counts {
  total: number;
  awaiting: number;
  withStatus: (status: Status) => number;
}

/** The counts of one project, or of all together. */
export function countItems(stats: Stats, project?: string): Counts {
  const rows = stats.projects.filter((row) => !project || row.project === project);
  const sum = (count: (row: Stats["projects"][number]) => number | undefined) =>
    rows.reduce((total, row) => total + (count(row) ?? 0), 0);
  return {
    total: sum((row) => row.total),
    awaiting: sum((row) => row.awaiting_acceptance),
    withStatus: (status) => sum((row) => row.by_status[status]),
  };
}
