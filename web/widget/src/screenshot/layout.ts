// Puts each box of the copy where it was measured. A copy left to lay itself out would lose its
// scroll positions, and would need everything that is out of sight above it.
import { type Box, grown, type Point, union } from "../geometry.ts";
import type { Styles } from "./sheet.ts";

/** `clientWidth` is a whole number, and a line that is short by a fraction wraps. */
const ROUNDING = 0.5;
const SIDES = ["top", "right", "bottom", "left"];

/** A grid of one cell. Unlike absolute positions, it leaves the order of painting as it was. */
export function board(display: string): Styles {
  return {
    display: display.startsWith("inline") ? "inline-grid" : "grid",
    "grid-template-columns": "100%",
    "grid-template-rows": "100%",
    "align-content": "start",
    "justify-content": "left",
    ...sides("padding-*", "0"),
  };
}

/** A box on a board whose padding box starts at `origin`. */
export function onBoard(box: Box, origin: Point): Styles {
  return {
    ...sized(box),
    ...sides("*", "auto"),
    ...sides("margin-*", "0"),
    "margin-left": px(box.x - origin.x),
    "margin-top": px(box.y - origin.y),
    "grid-row-start": "1",
    "grid-column-start": "1",
    "justify-self": "left",
    "align-self": "start",
  };
}

/** Lines of text on a board. They wrap as they did, in the width of their parent's content. */
export function linesOnBoard(ranges: Range[], parent: Element, origin: Point): Styles {
  const pieces = ranges.flatMap((range) => [...range.getClientRects()]);
  if (pieces.length === 0) return { display: "none" };
  const { y, height } = union(pieces);
  const { paddingLeft, paddingRight } = getComputedStyle(parent);
  const x = origin.x + parseFloat(paddingLeft) - parent.scrollLeft;
  const outerWidth = parent.clientWidth || parent.getBoundingClientRect().width;
  const width = outerWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) + ROUNDING;
  // Lines are taller than the text that was measured, by as much above as below.
  return { ...onBoard({ x, y, width, height }, origin), "align-content": "unsafe center" };
}

/** An absolute or fixed box whose containing block starts at `origin`. */
export function pinned(box: Box, origin: Point): Styles {
  return {
    ...sized(box),
    ...sides("*", "auto"),
    ...sides("margin-*", "0"),
    left: px(box.x - origin.x),
    top: px(box.y - origin.y),
    "grid-row-start": "auto",
    "grid-column-start": "auto",
    "justify-self": "auto",
    "align-self": "auto",
  };
}

export function sized({ width, height }: Box): Styles {
  return {
    "box-sizing": "border-box",
    width: px(width),
    height: px(height),
    "min-width": "0",
    "min-height": "0",
    "max-width": "none",
    "max-height": "none",
  };
}

/** Whether it is scaled or turned, so that what is measured inside it is not its layout. */
export function isDistorted({ transform, rotate, scale }: CSSStyleDeclaration): boolean {
  const isMoveOnly = transform === "none" || transform.startsWith("matrix(1, 0, 0, 1,");
  return !isMoveOnly || !["none", "0deg"].includes(rotate) || !["none", "1"].includes(scale);
}

/** The box to lay out, and the transform that then gives what was measured. */
export function measure(element: Element, style: CSSStyleDeclaration): [Box, Styles] {
  // Cells that share their borders are measured from the middle of those.
  const sharesBorders = style.borderCollapse === "collapse" && style.display === "table-cell";
  const overhang = sharesBorders ? parseFloat(style.borderLeftWidth) / 2 : 0;
  const seen = grown(element.getBoundingClientRect(), overhang);
  const matrix = new DOMMatrix(style.transform);
  matrix.e = matrix.f = 0;
  const transform = {
    transform: isTransformed(style) ? matrix.toString() : "none",
    translate: "none",
    "transform-origin": "center",
  };
  if (!isDistorted(style)) return [seen, transform];
  const { offsetWidth: width = element.clientWidth, offsetHeight: height = element.clientHeight } =
    element as Partial<HTMLElement>;
  const [x, y] = [seen.x + (seen.width - width) / 2, seen.y + (seen.height - height) / 2];
  return [{ x, y, width, height }, transform];
}

export function holdsFixed(style: CSSStyleDeclaration): boolean {
  const isFiltered = ["filter", "backdrop-filter"].some(
    (name) => !["none", ""].includes(style.getPropertyValue(name)),
  );
  return isTransformed(style) || isFiltered || /paint|layout|strict|content/.test(style.contain);
}

function isTransformed({ transform, translate, rotate, scale }: CSSStyleDeclaration): boolean {
  return [transform, translate, rotate, scale].some((value) => value !== "none");
}

export function paddingOrigin(box: Box, style: CSSStyleDeclaration): Point {
  return {
    x: box.x + parseFloat(style.borderLeftWidth),
    y: box.y + parseFloat(style.borderTopWidth),
  };
}

/** Outside a table, a table's parts would wrap themselves in new ones. */
export function asBlock({ display, verticalAlign }: CSSStyleDeclaration): Styles {
  if (!display.startsWith("table-")) return {};
  const align = { middle: "center", bottom: "end" }[verticalAlign] ?? "start";
  return { display: "block", "align-content": align };
}

export function sides(pattern: string, value: string): Styles {
  return Object.fromEntries(SIDES.map((side) => [pattern.replace("*", side), value]));
}

export function px(length: number): string {
  return `${length}px`;
}
