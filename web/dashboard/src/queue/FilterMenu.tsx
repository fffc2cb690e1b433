import type { Row } from "@loopback/api";
import { ListFilter } from "lucide-react";
import { type PickOption, pick } from "../commands/pick.ts";
import { useCommands } from "../commands/useCommands.ts";
import { Button } from "../ui/Button.tsx";
import { CHOICES } from "../workflow/choices.tsx";
import { valuesOf } from "../workflow/vocabulary.ts";
import { FILTER_NAMES, type FilterField } from "./filters.ts";
import { place } from "./place.ts";
import { useFilters } from "./useFilters.ts";

export function FilterMenu({ projects }: { projects: string[] }) {
  const [{ awaiting }, changeFilters] = useFilters();

  async function addFilter() {
    const options: Record<FilterField, PickOption<string>[]> = {
      ...CHOICES,
      ...(awaiting && { status: [] }),
      project: asOptions(projects),
      route: inNearbyRows((row) => row.route),
      assignee: inNearbyRows((row) => row.assignee_agent),
    };
    const fields = valuesOf(FILTER_NAMES).filter((field) => options[field].length > 0);
    const field = await pick(
      "Filter by",
      fields.map((value) => ({ value, label: FILTER_NAMES[value] })),
    );
    const value = field && (await pick(FILTER_NAMES[field], options[field]));
    if (field && value) changeFilters({ [field]: value });
  }

  const run = () => void addFilter();
  useCommands([{ id: "queue.filter", title: "Filter…", group: "Queue", keys: ["f"], run }]);
  return (
    <Button aria-keyshortcuts="f" onClick={run} className="touch:min-w-11">
      <ListFilter />
      <span className="max-sm:sr-only">Filter</span>
    </Button>
  );
}

function asOptions(names: string[]): PickOption<string>[] {
  return names.map((name) => ({ value: name, label: name }));
}

/** The hub lists no routes or assignees, so these are the ones that the fetched rows have. */
function inNearbyRows(valueOf: (row: Row) => string | undefined): PickOption<string>[] {
  const values = place.get().slice?.rows.flatMap((row) => valueOf(row) || []);
  return asOptions([...new Set(values)].sort());
}
