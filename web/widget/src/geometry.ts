// Points and boxes, in CSS pixels from the top left corner of the widget's own viewport.

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** Where a document's viewport starts, and how far the frames around it are scaled. */
function originOf(owner: Document): Point & { scale: number } {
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
  const { scale, ...origin } = originOf(owner);
  return {
    x: origin.x + x * scale,
    y: origin.y + y * scale,
    width: width * scale,
    height: height * scale,
  };
}

export function intoDocument(owner: Document, { x, y }: Point): Point {
  const { scale, ...origin } = originOf(owner);
  return { x: (x - origin.x) / scale, y: (y - origin.y) / scale };
}

/** Also of an element inside frames. */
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

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function moved({ x, y, width, height }: Box, right: number, down: number): Box {
  return { x: x + right, y: y + down, width, height };
}

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function union(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
