import { itemsInWords } from "../text/format.ts";
import { useStore } from "../ui/store.ts";
import { BulkBar } from "./BulkBar.tsx";
import { FilterChips } from "./FilterChips.tsx";
import { FilterMenu } from "./FilterMenu.tsx";
import { showsEverything } from "./filters.ts";
import { place } from "./place.ts";
import { SearchBox } from "./SearchBox.tsx";
import { useFilters } from "./useFilters.ts";
import { useTriage } from "./useTriage.ts";

export function Toolbar({ projects }: { projects: string[] }) {
  const [filters, changeFilters] = useFilters();
  const { slice, selected } = useStore(place);
  const triage = useTriage(filters);
  const total = slice?.total;

  return (
    <div className="sticky top-0 z-10 border-b bg-background">
      <div
        role="search"
        inert={selected.size > 0}
        className="flex items-start gap-2 px-4 py-2 inert:invisible max-md:flex-wrap md:px-6 md:py-3"
      >
        <SearchBox
          query={filters.q ?? ""}
          // A search is one step for Back, however many keys it takes.
          onSearch={(q) => changeFilters({ q }, { replace: !!filters.q || !q })}
        />
        <FilterMenu projects={projects} />
        <FilterChips />
        <p
          role="status"
          className="ml-auto flex control-height items-center text-xs whitespace-nowrap text-muted-foreground tabular-nums max-md:sr-only"
        >
          {total !== undefined && itemsInWords(total)}
        </p>
        {!filters.awaiting && <Scope />}
      </div>
      {selected.size > 0 && <BulkBar count={selected.size} total={total ?? 0} triage={triage} />}
    </div>
  );
}

function Scope() {
  const [filters, changeFilters] = useFilters();
  const isAll = showsEverything(filters);
  const choice = (name: string, meaning: string, all: boolean) => (
    <button
      type="button"
      title={meaning}
      aria-pressed={!filters.status && isAll === all}
      // A search looks everywhere, so only leaving it narrows the list again.
      onClick={() => changeFilters({ all, status: undefined, q: all ? filters.q : undefined })}
      className="control-height min-w-11 cursor-pointer rounded-md px-2.5 font-medium text-muted-foreground hover:text-foreground aria-pressed:bg-card aria-pressed:inset-ring aria-pressed:inset-ring-input aria-pressed:text-foreground"
    >
      {name}
    </button>
  );
  return (
    <div role="group" aria-label="Show" className="flex shrink-0 rounded-md bg-muted">
      {choice("Active", "Accepted and not yet finished", false)}
      {choice("All", "Finished and waiting items too", true)}
    </div>
  );
}
