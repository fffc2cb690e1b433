// Finds what lies under a point of the screen.
import { boxOf, holds, intoDocument, type Point } from "../geometry.ts";
import { innerRootOf, lineageOf } from "../locator/tree.ts";
import { HOST_TAG } from "../shield.ts";
import { isVisible } from "./page.ts";

/** Style sheets often let the pointer fall through these. */
const DISABLED = ":disabled,[disabled],[aria-disabled=true],[data-disabled],.disabled";

/** A press on a button's label or on one stroke of an icon means the whole. */
export function elementAt(point: Point): Element {
  const hit = innermostAt(point);
  return hit.closest("button") ?? hit.closest("svg") ?? hit;
}

export function innermostAt(point: Point): Element {
  const hit = hitIn(document, point) ?? document.body;
  const disabled = [...(hit.shadowRoot ?? hit).querySelectorAll(DISABLED)].find(
    (element) => holds(boxOf(element), point) && isVisible(element),
  );
  return disabled ?? (hit.localName === "html" ? hit.ownerDocument.body : hit);
}

function hitIn(root: Document | ShadowRoot, point: Point): Element | undefined {
  const { x, y } = intoDocument(root.ownerDocument ?? root, point);
  const hit = root.elementsFromPoint(x, y).find(({ localName }) => localName !== HOST_TAG);
  if (hit?.getRootNode() !== root) return undefined;
  const inner = innerRootOf(hit);
  return (inner && hitIn(inner, point)) ?? hit;
}

/** Scrolls as the browser would have, had our glass not been in the way. */
export function scrollAt(point: Point, left: number, top: number): void {
  for (const element of lineageOf(innermostAt(point))) {
    const isPage = element === element.ownerDocument.scrollingElement;
    if (!isPage && !/auto|scroll/.test(getComputedStyle(element).overflow)) continue;
    const { scrollLeft, scrollTop } = element;
    element.scrollBy({ left, top, behavior: "instant" });
    if (element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop) return;
  }
}
