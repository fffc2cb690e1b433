// Works out where on the screen a pin's element can be seen.
import { lineageOf } from "../locator/tree.ts";

/** The most text nodes that are measured to find where an element's words end. */
const MOST_TEXTS = 30;
const GAP_AFTER_WORDS = 6;
/** A tall box has room for a pin to sit further in, clear of the next box in a grid. */
const TALL_BOX = 60;
const TALL_BOX_INSET = 7;

/** What scrolling cannot change about an element, and is too dear to measure in every frame. */
export interface Perch {
  element: Element;
  /** The frames that it is in, and the ancestors that cut off what overflows them. */
  clippers: Element[];
  /** Whether it stays put when the page scrolls. */
  isFixed: boolean;
  /** Whether it does so some of the time. */
  isSticky: boolean;
  /** How much of its width the eye sees. */
  inkWidth: number;
}

/** A clipper's box, and where the coordinates of what is inside it begin. */
export type Clip = [box: DOMRect, x: number, y: number];

/** Gives nothing for an element that is invisible, or lies behind the open modal dialog. */
export function perchOn(element: Element, modal?: Element): Perch | undefined {
  const lineage = lineageOf(element);
  if (modal && !lineage.includes(modal)) return undefined;
  if (element.checkVisibility?.({ visibilityProperty: true }) === false) return undefined;

  const clippers: Element[] = [];
  let placing = "";
  let isSticky = false;
  for (const node of lineage) {
    // How libraries put the page behind a dialog of their own.
    if (node.matches("[inert],body>[aria-hidden=true]")) return undefined;
    const { position, overflow } = getComputedStyle(node);
    // An absolute box escapes ancestors up to the first positioned one, a fixed box up to its frame.
    const escapes = placing === "fixed" || (placing === "absolute" && position === "static");
    if (escapes && !isFrame(node)) continue;
    const clips = isFrame(node) || (overflow !== "visible" && !node.matches("html,body"));
    if (clips && node !== element) clippers.push(node);
    placing = position;
    isSticky ||= position === "sticky";
  }
  return {
    element,
    clippers,
    isFixed: placing === "fixed",
    isSticky,
    inkWidth: inkWidthOf(element),
  };
}

/** The top right corner of the part that is not clipped, in the window's coordinates. */
export function visibleCorner(
  { element, clippers, inkWidth }: Perch,
  windowWidth: number,
  measured: Map<Element, Clip>,
): [x: number, y: number] | undefined {
  let { left, top, right, bottom } = element.getBoundingClientRect();
  right = Math.min(right, left + inkWidth);
  for (const clipper of clippers) {
    // The pins of a long list all share one container.
    if (!measured.has(clipper)) measured.set(clipper, clipOf(clipper));
    const [box, x, y] = measured.get(clipper)!;
    left = Math.max(left + x, box.left);
    top = Math.max(top + y, box.top);
    right = Math.min(right + x, box.right);
    bottom = Math.min(bottom + y, box.bottom);
  }
  const isSeen = left <= right && top <= bottom && right > 0 && left < windowWidth;
  const inset = bottom - top > TALL_BOX && inkWidth === Infinity ? TALL_BOX_INSET : 0;
  return isSeen ? [right - inset, top + inset] : undefined;
}

function clipOf(clipper: Element): Clip {
  const box = clipper.getBoundingClientRect();
  return isFrame(clipper)
    ? [box, box.left + clipper.clientLeft, box.top + clipper.clientTop]
    : [box, 0, 0];
}

function isFrame(element: Element): boolean {
  return "contentDocument" in element;
}

/** A paragraph's box may be as wide as the page, but with nothing drawn it ends with its words. */
function inkWidthOf(element: Element): number {
  const { backgroundColor, borderRightWidth } = getComputedStyle(element);
  const isDrawn = backgroundColor !== "rgba(0, 0, 0, 0)" || borderRightWidth !== "0px";
  if (isDrawn || element.querySelector("img,canvas,video,input")) return Infinity;

  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = new Range();
  let end = 0;
  for (let count = 0; count < MOST_TEXTS && texts.nextNode(); count++) {
    range.selectNode(texts.currentNode);
    end = Math.max(end, range.getBoundingClientRect().right);
  }
  const isWords = end && !element.matches("svg");
  return isWords ? end - element.getBoundingClientRect().left + GAP_AFTER_WORDS : Infinity;
}
