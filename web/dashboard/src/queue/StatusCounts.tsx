import type { Status } from "@loopback/api";
import { useQuery } from "@tanstack/react-query";
import { countQuery } from "../hub/queries.ts";
import { StatusIcon } from "../workflow/StatusIcon.tsx";
import { STATUS_LABELS, valuesOf } from "../workflow/vocabulary.ts";
import type { Counts } from "./counts.ts";
import { useFilters } from "./useFilters.ts";

/** A tile for each status. Pressing one filters by it, and pressing it again stops. */
export function StatusCounts({ counts }: { counts: Counts | undefined }) {
  const [filters, changeFilters] = useFilters();
  const waiting = useWaitingByStatus(counts?.awaiting ?? 0, filters.project);
  return (
    <div role="group" aria-label="Status" className="grid grid-cols-3 gap-2 md:grid-cols-6">
      {valuesOf(STATUS_LABELS).map((status) => (
        <button
          key={status}
          type="button"
          aria-pressed={filters.status === status}
          onClick={() => changeFilters({ status: filters.status === status ? undefined : status })}
          className="cursor-pointer panel px-2 py-1 text-left hover:bg-accent aria-pressed:border-foreground/60 aria-pressed:bg-accent md:px-3 md:py-2"
        >
          <span className="flex items-center gap-1.5 text-xs whitespace-nowrap text-muted-foreground">
            <StatusIcon status={status} />
            {STATUS_LABELS[status]}
          </span>{" "}
          <span className="block h-6 text-base font-semibold tabular-nums md:mt-0.5 md:h-7 md:text-lg">
            {counts &&
              Math.max(0, counts.withStatus(status) - (waiting[status] ?? 0)).toLocaleString()}
          </span>
        </button>
      ))}
    </div>
  );
}

/** A tile counts what it lists, so it leaves out the reports that wait in their own view. */
function useWaitingByStatus(awaiting: number, project?: string): Partial<Record<Status, number>> {
  const { data = 0 } = useQuery({
    ...countQuery({ statuses: ["triaged"], trusted: false, project }),
    enabled: awaiting > 0,
  });
  const triaged = Math.min(data, awaiting);
  return { triaged, open: awaiting - triaged };
}
