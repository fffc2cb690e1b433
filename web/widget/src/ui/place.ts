// Puts floating parts next to what they are about.
import { listen } from "../contain.ts";
import type { Box } from "../geometry.ts";

export const GAP = 12;

/** Sets a fixed panel on the preferred side of its anchor, or else opposite, or else beside it. */
export function placeNear(panel: HTMLElement, anchor: DOMRect, side: "above" | "below"): void {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const tops = [anchor.top - height - GAP, anchor.bottom + GAP];
  if (side === "below") tops.reverse();
  const top = tops.find((each) => each >= GAP && each + height + GAP <= innerHeight);
  if (top !== undefined) return moveTo(panel, anchor.left, top);

  const fitsRight = anchor.right + width + 2 * GAP <= viewportWidth();
  const left = fitsRight ? anchor.right + GAP : anchor.left - width - GAP;
  moveTo(panel, left, anchor.top + (anchor.height - height) / 2);
}

/** Moves a panel that has grown no further than it must. */
export function keepOnScreen(panel: HTMLElement): void {
  moveTo(panel, panel.offsetLeft, panel.offsetTop);
}

/** Puts a fixed panel as near to a point as the window allows. */
export function moveTo(panel: HTMLElement, left: number, top: number): void {
  const within = (start: number, room: number) => `${Math.max(GAP, Math.min(start, room - GAP))}px`;
  // As variables, so that the style sheet can overrule them on a phone.
  panel.style.setProperty("--left", within(left, viewportWidth() - panel.offsetWidth));
  panel.style.setProperty("--top", within(top, innerHeight - panel.offsetHeight));
}

/** The width without the scroll bar. */
export function viewportWidth(): number {
  return document.documentElement.clientWidth;
}

/** Calls the listener when the page or any part of it scrolls, or the window is resized. */
export function onViewportChange(listener: () => void, signal: AbortSignal): void {
  listen(window, "scroll", listener, { capture: true, passive: true, signal });
  listen(window, "resize", listener, { signal });
}

export function positionAt(element: HTMLElement, { x, y, width, height }: Box): void {
  Object.assign(element.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}
