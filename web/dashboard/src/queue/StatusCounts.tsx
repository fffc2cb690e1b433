import { StatusIcon } from "../workflow/StatusIcon.tsx";
import { STATUS_LABELS, valuesOf } from "../workflow/vocabulary.ts";
import type { Counts } from "./counts.ts";
import { useFilters } from "./useFilters.ts";

/** A tile for each status. Pressing one filters by it, and pressing it again stops. */
export function StatusCounts({ counts }: { counts: Counts | undefined }) {
  const [filters, changeFilters] = useFilters();
  return (
    <div role="group" aria-label="Status" className="grid grid-cols-3 gap-2 md:grid-cols-6">
      {valuesOf(STATUS_LABELS).map((status) => (
        <button
          key={status}
          type="button"
          aria-pressed={filters.status === status}
          onClick={() => changeFilters({ status: filters.status === status ? undefined : status })}
          className="cursor-pointer panel px-2 py-1.5 text-left md:py-2 hover:bg-accent aria-pressed:border-foreground/60 aria-pressed:bg-accent md:px-3"
        >
          <span className="flex items-center gap-1.5 text-xs whitespace-nowrap text-muted-foreground">
            <StatusIcon status={status} />
            {STATUS_LABELS[status]}
          </span>{" "}
          <span className="mt-0.5 block h-6 text-base font-semibold md:h-7 md:text-lg tabular-nums">
            {counts?.withStatus(status).toLocaleString()}
          </span>
        </button>
      ))}
    </div>
  );
}
