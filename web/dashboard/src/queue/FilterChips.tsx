import { X } from "lucide-react";
import { SEVERITY_LABELS, STATUS_LABELS, TYPE_LABELS, valuesOf } from "../workflow/vocabulary.ts";
import { FILTER_NAMES } from "./filters.ts";
import { useFilters } from "./useFilters.ts";

/** A chip for each filter in force. Pressing one removes it. */
export function FilterChips() {
  const [filters, changeFilters] = useFilters();
  const { status, severity, type } = filters;
  const words = {
    ...filters,
    status: status && STATUS_LABELS[status],
    severity: severity && SEVERITY_LABELS[severity],
    type: type && TYPE_LABELS[type],
  };
  const fields = valuesOf(FILTER_NAMES).filter((field) => words[field]);
  if (fields.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Filters"
      className="flex min-w-0 gap-1.5 max-md:order-last max-md:w-full max-md:overflow-x-auto md:flex-wrap"
    >
      {fields.map((field) => (
        <button
          key={field}
          type="button"
          aria-label={`${FILTER_NAMES[field]} ${words[field]}: remove this filter`}
          onClick={() => changeFilters({ [field]: undefined })}
          className="flex control-height max-w-64 shrink-0 cursor-pointer items-center gap-1.5 rounded-md bg-accent pr-2 pl-2.5 text-xs whitespace-nowrap text-muted-foreground -outline-offset-2 hover:text-foreground"
        >
          {FILTER_NAMES[field]}{" "}
          <bdi className="truncate font-medium text-foreground">{words[field]}</bdi>
          <X />
        </button>
      ))}
    </div>
  );
}
