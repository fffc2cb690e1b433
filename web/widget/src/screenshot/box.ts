export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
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
export function frameOrigin(frame: Element): { x: number; y: number } {
  const { x, y } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + frame.clientLeft + parseFloat(paddingLeft),
    y: y + frame.clientTop + parseFloat(paddingTop),
  };
}

/** An element's box in the widget's own viewport, also from inside frames. */
export function boxOf(element: Element): Box {
  const box = element.getBoundingClientRect();
  const page = element.ownerDocument;
  const frame = page === document ? null : page.defaultView?.frameElement;
  if (!frame) return box;
  const [outer, own, origin] = [boxOf(frame), frame.getBoundingClientRect(), frameOrigin(frame)];
  return moved(box, outer.x - own.x + origin.x, outer.y - own.y + origin.y);
}
