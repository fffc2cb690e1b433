// Puts floating parts next to what they are about.
import { listen } from "../contain.ts";

const GAP = 12;

/** Sets a fixed panel below its anchor, or else above or beside it, and always on the screen. */
export function placeNear(panel: HTMLElement, anchor: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const lastLeft = viewportWidth() - width - GAP;
  const lastTop = innerHeight - height - GAP;

  let left = anchor.left;
  let top = anchor.bottom + GAP;
  if (top > lastTop) top = anchor.top - height - GAP;
  if (top < GAP) {
    top = anchor.top + (anchor.height - height) / 2;
    left = anchor.right + GAP <= lastLeft ? anchor.right + GAP : anchor.left - width - GAP;
  }
  // As variables, so that the style sheet can overrule them on a phone.
  panel.style.setProperty("--left", `${Math.max(GAP, Math.min(left, lastLeft))}px`);
  panel.style.setProperty("--top", `${Math.max(GAP, Math.min(top, lastTop))}px`);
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
