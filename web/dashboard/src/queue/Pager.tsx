import type { ItemPage } from "@loopback/api";
import { Button } from "../ui/Button.tsx";
import { PAGE_SIZE } from "./filters.ts";
import { useFilters } from "./useFilters.ts";

export function Pager({ page: { offset, count, total, has_more } }: { page: ItemPage }) {
  const [, changeFilters] = useFilters();
  const current = offset / PAGE_SIZE + 1;

  return (
    <nav aria-label="Pages" className="flex items-center gap-2 px-4 py-3 md:px-6">
      <p role="status" className="flex-1 text-xs text-muted-foreground tabular-nums">
        {count === total
          ? `${total} ${total === 1 ? "item" : "items"}`
          : `${(offset + 1).toLocaleString()}–${(offset + count).toLocaleString()} of ${total.toLocaleString()}`}
      </p>
      {count < total && (
        <>
          <Button disabled={current === 1} onClick={() => changeFilters({ page: current - 1 })}>
            Previous
          </Button>
          <Button disabled={!has_more} onClick={() => changeFilters({ page: current + 1 })}>
            Next
          </Button>
        </>
      )}
    </nav>
  );
}
