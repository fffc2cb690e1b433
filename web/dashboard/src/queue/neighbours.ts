import { place } from "./place.ts";
import { positionOf, rowAt } from "./slices.ts";

/** The items before and after this one in the queue as the reader left it. */
export function neighboursOf(id: string): { previous?: string; next?: string } {
  const { slice } = place.get();
  const position = slice && positionOf(slice, id);
  if (!slice || position === undefined) return {};
  return { previous: rowAt(slice, position - 1)?.id, next: rowAt(slice, position + 1)?.id };
}
