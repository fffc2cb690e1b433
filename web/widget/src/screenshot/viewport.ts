import type { Box, Point } from "../geometry.ts";

/** Without its scroll bars. */
export function viewportOf(page: Document): Box {
  const { innerWidth, innerHeight } = page.defaultView!;
  // In quirks mode the root element's client size is its own, not the window's.
  const root = page.compatMode === "BackCompat" ? page.body : page.documentElement;
  return {
    x: 0,
    y: 0,
    width: root.clientWidth || innerWidth,
    height: root.clientHeight || innerHeight,
  };
}

/** Where a frame's own viewport starts, in its parent's. */
export function frameOrigin(frame: Element): Point {
  const { x, y } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + frame.clientLeft + parseFloat(paddingLeft),
    y: y + frame.clientTop + parseFloat(paddingTop),
  };
}
