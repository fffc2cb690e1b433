import { type Box, grown, overlaps, union } from "../geometry.ts";

const MARGIN = 160;
const SMALLEST = { width: 960, height: 600 };

/** The part of the viewport to show: the marked boxes, and enough around them to know the place. */
export function frameAround(marks: Box[], viewport: Box): Box {
  const visible = marks.filter((mark) => overlaps(mark, viewport));
  if (visible.length === 0) return viewport;
  const wanted = grown(union(visible), MARGIN);
  const [x, width] = span(wanted.x, wanted.width, SMALLEST.width, viewport.width);
  const [y, height] = span(wanted.y, wanted.height, SMALLEST.height, viewport.height);
  return { x, y, width, height };
}

function span(start: number, length: number, least: number, limit: number): [number, number] {
  const size = Math.round(Math.min(Math.max(length, least), limit));
  const centred = Math.round(start + (length - size) / 2);
  return [Math.max(0, Math.min(centred, limit - size)), size];
}
