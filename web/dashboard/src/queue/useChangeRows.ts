import { type BulkChange, useBulk } from "../hub/bulk.ts";
import type { ListFilter } from "../hub/list.ts";
import { moveCursor, place, updatePlace } from "./place.ts";

/** Changes rows and shows it at once. A row leaves the list only when the hub has agreed. */
export function useChangeRows(filter: ListFilter) {
  const bulk = useBulk();
  return async (ids: string[], change: BulkChange): Promise<void> => {
    const before = place.get();
    const pending = new Map(before.pending);
    for (const id of ids) pending.set(id, change);
    updatePlace({ pending, selected: new Set() });
    // The cursor moves on at once, so that the next key acts on the next row.
    if (before.cursor && ids.includes(before.cursor) && takesOutOf(filter, change)) {
      moveCursor(nearestSettledRow(before.cursor));
    }

    const wasMade = await bulk(ids, change);
    const now = place.get();
    const isSettled = ([id, held]: [string, BulkChange]) => held === change && ids.includes(id);
    updatePlace({ pending: new Map([...now.pending].filter((entry) => !isSettled(entry))) });
    if (!wasMade && now.slice?.list === before.slice?.list) {
      updatePlace({ selected: before.selected, cursor: before.cursor });
    }
  };
}

function takesOutOf(filter: ListFilter, { status, severity, type, accept }: BulkChange): boolean {
  return Boolean(
    (accept && filter.trusted === false) ||
    (status && filter.statuses && !filter.statuses.includes(status)) ||
    (severity && filter.severity && severity !== filter.severity) ||
    (type && filter.type && type !== filter.type),
  );
}

function nearestSettledRow(id: string): string | undefined {
  const { slice, pending } = place.get();
  const ids = slice?.rows.map((row) => row.id) ?? [];
  const index = ids.indexOf(id);
  if (index < 0) return undefined;
  const isSettled = (other: string) => !pending.has(other);
  return ids.slice(index).find(isSettled) ?? ids.slice(0, index).findLast(isSettled);
}
