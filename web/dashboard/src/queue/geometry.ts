// Rows have one height, so a position in the list and a place on the page give each other.
import type { Span } from "./slices.ts";

export const ROW_HEIGHT = 3.5 * parseFloat(getComputedStyle(document.documentElement).fontSize);

/** Kept clear around the cursor: the toolbar sticks to the top, and toasts come at the bottom. */
const MARGIN = 2 * ROW_HEIGHT;

export function topOf(list: HTMLElement): number {
  return list.getBoundingClientRect().top + scrollY;
}

/** `first` is negative while there is room above the list's head. */
export function spanOnScreen(list: HTMLElement): Span {
  const { top } = list.getBoundingClientRect();
  return {
    first: Math.round((ROW_HEIGHT - top) / ROW_HEIGHT),
    last: Math.floor((innerHeight - top) / ROW_HEIGHT),
  };
}

/** The scroll offset that puts a row just under the toolbar. */
export function scrollOffsetOf(list: HTMLElement, position: number): number {
  return position === 0 ? 0 : topOf(list) + (position - 1) * ROW_HEIGHT;
}

/** Scrolls as little as brings a row into the clear. */
export function reveal(list: HTMLElement, position: number): void {
  const top = list.getBoundingClientRect().top + position * ROW_HEIGHT;
  const overhang = top + ROW_HEIGHT + MARGIN - innerHeight;
  if (top < MARGIN) scrollBy(0, position === 0 ? -scrollY : top - MARGIN);
  else if (overhang > 0) scrollBy(0, overhang);
}
