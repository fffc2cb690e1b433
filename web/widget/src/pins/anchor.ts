// Works out where on the screen an element can be seen.

export interface Anchor {
  element: Element;
  /** The ancestors that cut off what overflows them. */
  clippers: Element[];
  /** Whether it stays put when the page scrolls. */
  isFixed: boolean;
}

export function anchorTo(element: Element): Anchor {
  const clippers: Element[] = [];
  // An absolute box escapes every ancestor up to the first positioned one.
  let isEscaping = false;
  for (
    let node: Element | null = element;
    node && node !== document.body;
    node = node.parentElement
  ) {
    const { position, overflow } = getComputedStyle(node);
    if (isEscaping && position === "static") continue;
    if (node !== element && overflow !== "visible") clippers.push(node);
    if (position === "fixed") return { element, clippers, isFixed: true };
    isEscaping = position === "absolute";
  }
  return { element, clippers, isFixed: false };
}

/** The top right corner of the part that is not clipped, in viewport coordinates. */
export function visibleCorner({ element, clippers }: Anchor): { x: number; y: number } | undefined {
  if (!element.getClientRects().length) return undefined;
  if (element.checkVisibility?.({ visibilityProperty: true }) === false) return undefined;

  let { left, top, right, bottom } = element.getBoundingClientRect();
  for (const clipper of clippers) {
    const box = clipper.getBoundingClientRect();
    left = Math.max(left, box.left);
    top = Math.max(top, box.top);
    right = Math.min(right, box.right);
    bottom = Math.min(bottom, box.bottom);
  }
  return left <= right && top <= bottom ? { x: right, y: top } : undefined;
}
