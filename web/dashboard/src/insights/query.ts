import type { Insights } from "@loopback/api";
import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { get } from "../hub/request.ts";

export type Holder = Insights["holders"][number];
export type ProjectTrend = Insights["projects"][number];
export type Day = ProjectTrend["days"][number];

const SOONEST_MS = 2_000;
const LATEST_MS = 60_000;

export function insightsQuery(days: number) {
  return queryOptions({
    queryKey: ["insights", days],
    queryFn: () =>
      get<Insights>("/insights", { days, utc_offset: -new Date().getTimezoneOffset() }),
    placeholderData: keepPreviousData,
    staleTime: 0,
    // A claim lapses, and a day ends, without any push.
    refetchInterval: ({ state }) => (state.error ? SOONEST_MS : untilNextLapse(state.data)),
  });
}

function untilNextLapse(insights: Insights | undefined): number {
  const waits = (insights?.holders ?? []).flatMap(({ lapsed, lease_expires_at: end }) =>
    end && !lapsed ? [Date.parse(end) - Date.now()] : [],
  );
  // In whole steps, because a changed interval restarts the timer.
  const steps = Math.ceil(Math.min(LATEST_MS, ...waits) / SOONEST_MS);
  return Math.max(1, steps) * SOONEST_MS;
}
