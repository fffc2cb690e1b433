// Points and boxes, all in the coordinates of the widget's own viewport.
import type { Box } from "../evidence/index.ts";

export interface Point {
  x: number;
  y: number;
}

/** Where a document's viewport starts, and how far the frames around it are scaled. */
function viewportOf(owner: Document): Point & { scale: number } {
  const frame = owner !== document && (owner.defaultView?.frameElement as HTMLElement | null);
  if (!frame) return { x: 0, y: 0, scale: 1 };
  const { x, y, width } = boxOf(frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / frame.offsetWidth || 1;
  return {
    x: x + (frame.clientLeft + parseFloat(paddingLeft)) * scale,
    y: y + (frame.clientTop + parseFloat(paddingTop)) * scale,
    scale,
  };
}

export function fromDocument(owner: Document, { x, y, width, height }: Box): Box {
  const { scale, ...origin } = viewportOf(owner);
  return {
    x: origin.x + x * scale,
    y: origin.y + y * scale,
    width: width * scale,
    height: height * scale,
  };
}

export function intoDocument(owner: Document, { x, y }: Point): Point {
  const { scale, ...origin } = viewportOf(owner);
  return { x: (x - origin.x) / scale, y: (y - origin.y) / scale };
}

export function boxOf(element: Element): Box {
  return fromDocument(element.ownerDocument, element.getBoundingClientRect());
}

export function pointOf({ view, clientX: x, clientY: y }: MouseEvent): Point {
  return fromDocument(view?.document ?? document, { x, y, width: 0, height: 0 });
}

export function boxBetween(one: Point, other: Point): Box {
  return {
    x: Math.min(one.x, other.x),
    y: Math.min(one.y, other.y),
    width: Math.abs(one.x - other.x),
    height: Math.abs(one.y - other.y),
  };
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function holds(box: Box, { x, y, width = 0, height = 0 }: Point & Partial<Box>): boolean {
  return (
    x >= box.x && y >= box.y && x + width <= box.x + box.width && y + height <= box.y + box.height
  );
}

export function viewportBox(): Box {
  return { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

export function positionAt(element: HTMLElement, { x, y, width, height }: Box): void {
  Object.assign(element.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}
