// Where the reader is in the queue. It lives outside React, so that it outlasts a visit to an item.
import { replaceEqualDeep } from "@tanstack/react-query";
import type { BulkChange } from "../hub/bulk.ts";
import type { Slice } from "../hub/list.ts";
import { createStore } from "../ui/store.ts";
import { ROW_HEIGHT, scrollOffsetOf, spanOnScreen } from "./geometry.ts";
import { cursorAfter, displacement, hasLeft, positionOf } from "./slices.ts";

export interface Place {
  slice?: Slice;
  /** The id of the row that keys act on. */
  cursor?: string;
  selected: ReadonlySet<string>;
  /** Changes that rows show already, though the hub has yet to confirm them. */
  pending: ReadonlyMap<string, BulkChange>;
  /** Where the page must scroll to once this slice is drawn. */
  scroll?: { top: number };
}

export const place = createStore<Place>({ selected: new Set(), pending: new Map() });

export function updatePlace(change: Partial<Place>): void {
  place.set({ ...place.get(), ...change });
}

export function select(ids: Iterable<string>): void {
  updatePlace({ selected: new Set(ids) });
}

export function moveCursor(cursor: string | undefined): void {
  if (cursor !== place.get().cursor) updatePlace({ cursor });
}

/** With `extend`, every row from the cursor to this one is selected. */
export function toggleRow(id: string, extend = false): void {
  const { slice, cursor } = place.get();
  const selected = new Set(place.get().selected);
  const [from, to] = slice ? [positionOf(slice, cursor), positionOf(slice, id)] : [];
  if (extend && slice && from !== undefined && to !== undefined) {
    const [start, end] = [Math.min(from, to) - slice.offset, Math.max(from, to) - slice.offset];
    for (const row of slice.rows.slice(start, end + 1)) selected.add(row.id);
  } else if (!selected.delete(id)) selected.add(id);
  updatePlace({ selected, cursor: id });
}

/** Takes in a fresh slice. Another list opens at `start`; the same one stays where it is read. */
export function showSlice(arrived: Slice, list: HTMLElement, start: number): void {
  const { slice: before, cursor, selected } = place.get();
  if (before?.list !== arrived.list) {
    const scroll = { top: scrollOffsetOf(list, Math.min(start, arrived.total)) };
    return updatePlace({ slice: arrived, cursor: undefined, selected: new Set(), scroll });
  }

  // An unchanged row keeps its identity, and so is not drawn again.
  const known = new Map(before.rows.map((row) => [row.id, row]));
  const rows = arrived.rows.map((row) => replaceEqualDeep(known.get(row.id), row));
  const slice = { ...arrived, rows };

  const seen = spanOnScreen(list);
  // At the very top the reader wants to see what arrives, so only the cursor's row is held still.
  const at = positionOf(before, cursor) ?? -1;
  const held = scrollY === 0 ? { first: at, last: Math.min(at, seen.last) } : seen;
  const places = displacement(before, slice, held, cursor);
  const seenAfter = { first: seen.first + places, last: seen.last + places };
  const stays = (id: string) => !known.has(id) || !hasLeft(known.get(id)!, slice);
  updatePlace({
    slice,
    cursor: cursorAfter(before, slice, seenAfter, cursor),
    selected: new Set([...selected].filter(stays)),
    scroll: places === 0 ? undefined : { top: scrollY + places * ROW_HEIGHT },
  });
}
