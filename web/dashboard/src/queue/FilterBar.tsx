import { Select } from "../ui/Select.tsx";
import { SEVERITY_LABELS, TYPE_LABELS } from "../workflow/vocabulary.ts";
import { SearchBox } from "./SearchBox.tsx";
import { useFilters } from "./useFilters.ts";

export function FilterBar({ projects }: { projects: string[] }) {
  const [filters, changeFilters] = useFilters();
  // A link may name a project that has no items yet.
  const names = filters.project ? [...projects, filters.project] : projects;
  return (
    <div role="search" className="grid grid-cols-3 gap-2 md:grid-cols-6">
      <SearchBox
        query={filters.q ?? ""}
        onSearch={(q) => changeFilters({ q }, { replace: true })}
      />
      <Select
        label="Project"
        unset="Any project"
        options={Object.fromEntries(names.map((name) => [name, name]))}
        value={filters.project}
        onChange={(project) => changeFilters({ project })}
      />
      <Select
        label="Severity"
        unset="Any severity"
        options={SEVERITY_LABELS}
        value={filters.severity}
        onChange={(severity) => changeFilters({ severity })}
      />
      <Select
        label="Type"
        unset="Any type"
        options={TYPE_LABELS}
        value={filters.type}
        onChange={(type) => changeFilters({ type })}
      />
    </div>
  );
}
