// Pictures go on a canvas, because a page's CSP may forbid `data:` and `blob:` images.
import type { Box } from "../geometry.ts";
import { el } from "./dom.ts";

/** A part of a picture is given in shares of its sides. */
export const WHOLE: Box = { x: 0, y: 0, width: 1, height: 1 };

export function blankPicture(name: string): HTMLCanvasElement {
  return el("canvas", { role: "img", "aria-label": name });
}

export function paint(
  canvas: HTMLCanvasElement,
  bitmap: ImageBitmap,
  part: Box,
  widest: number,
): void {
  const [x, y] = [part.x * bitmap.width, part.y * bitmap.height];
  const [width, height] = [part.width * bitmap.width, part.height * bitmap.height];
  // Shrunk here, since a canvas that CSS shrinks is jagged.
  canvas.width = Math.max(1, Math.min(width, widest * devicePixelRatio));
  canvas.height = Math.max(1, (height * canvas.width) / width);
  const pen = canvas.getContext("2d")!;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, x, y, width, height, 0, 0, canvas.width, canvas.height);
}
