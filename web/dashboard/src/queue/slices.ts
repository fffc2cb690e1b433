// Where rows are in a slice, and where they went in the next one.
import type { Row } from "@loopback/api";
import type { Slice } from "../hub/list.ts";

const STRIDE = 25;

/** Positions in the whole list, both included. */
export interface Span {
  first: number;
  last: number;
}

/** Where to cut the slice for a screen that starts at `first`, with rows to spare on both sides. */
export function offsetAround(first: number): number {
  return Math.max(0, Math.floor(first / STRIDE) - 1) * STRIDE;
}

export function rowAt(slice: Slice, position: number): Row | undefined {
  return slice.rows[position - slice.offset];
}

export function positionOf(slice: Slice, id: string | undefined): number | undefined {
  const index = slice.rows.findIndex((row) => row.id === id);
  return index < 0 ? undefined : slice.offset + index;
}

export function isWithin({ first, last }: Span, position: number | undefined): position is number {
  return position !== undefined && first <= position && position <= last;
}

/** The hub's order: most severe first, then newest. */
function precedes(a: Row, b: Row): boolean {
  if (a.severity !== b.severity) return a.severity < b.severity;
  return a.created_at === b.created_at ? a.id > b.id : a.created_at > b.created_at;
}

/** A row's new position, unless it has left or has jumped to another severity. */
function steadyPosition(row: Row, after: Slice): number | undefined {
  const position = positionOf(after, row.id);
  const isSteady = position !== undefined && rowAt(after, position)?.severity === row.severity;
  return isSteady ? position : undefined;
}

/** By how many places the rows on screen have been pushed down. The cursor's row counts first. */
export function displacement(before: Slice, after: Slice, seen: Span, cursor?: string): number {
  const onScreen = before.rows
    .map((row, index) => ({ row, position: before.offset + index }))
    .filter(({ position }) => isWithin(seen, position));
  const underCursor = onScreen.filter(({ row }) => row.id === cursor);
  for (const { row, position } of [...underCursor, ...onScreen]) {
    const now = steadyPosition(row, after);
    if (now !== undefined) return now - position;
  }
  // So many came at once that they pushed the screen's rows out of the slice.
  const [top, end] = [onScreen[0], after.rows.at(-1)];
  const isPushedOut = top && end && after.offset === before.offset && precedes(end, top.row);
  return isPushedOut ? Math.max(0, after.total - before.total) : 0;
}

/** Whether the slice covers the row's place in the order, and the row is not in it. */
export function hasLeft(row: Row, { rows, offset, total }: Slice): boolean {
  if (rows.some(({ id }) => id === row.id)) return false;
  const [head, tail] = [rows[0], rows.at(-1)];
  const isPastStart = offset === 0 || (head !== undefined && precedes(head, row));
  const isBeforeEnd = offset + rows.length >= total || (tail !== undefined && precedes(row, tail));
  return isPastStart && isBeforeEnd;
}

/** The cursor keeps its row. If that leaves, or jumps off the screen, the next row takes over. */
export function cursorAfter(before: Slice, after: Slice, seen: Span, cursor?: string) {
  const index = before.rows.findIndex(({ id }) => id === cursor);
  const row = before.rows[index];
  if (!row || steadyPosition(row, after) !== undefined) return cursor;
  const position = positionOf(after, cursor);
  if (position === undefined ? !hasLeft(row, after) : isWithin(seen, position)) return cursor;
  const nearest = [...before.rows.slice(index + 1), ...before.rows.slice(0, index).reverse()];
  return nearest.find((other) => steadyPosition(other, after) !== undefined)?.id;
}
