// Marks the subject on the picture, and encodes it.
import { type Box, grown } from "../geometry.ts";
import { MARK_RGB } from "./mark.ts";

/** Models shrink anything larger before they look at it. */
const LONGEST_SIDE = 1568;
/** PNG keeps text sharp, and is preferred while it stays this small. */
const LONGEST_PNG = 300_000;
const LONGEST_URL = 1_000_000;
const JPEG_QUALITIES = [0.85, 0.6, 0.3];

export function finish(image: HTMLImageElement, region: Box, marks: Box[]): string | undefined {
  const { width, height } = region;
  const scale = Math.min(Math.max(devicePixelRatio, 1), 2, LONGEST_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const pen = canvas.getContext("2d")!;
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.translate(-region.x, -region.y);
  for (const mark of marks) outline(pen, grown(mark, 4));

  const png = canvas.toDataURL("image/png");
  if (png.length <= LONGEST_PNG) return png;
  for (const quality of JPEG_QUALITIES) {
    const jpeg = canvas.toDataURL("image/jpeg", quality);
    if (jpeg.length <= LONGEST_URL) return jpeg;
  }
  return undefined;
}

/** A white edge keeps it visible on any colour. */
function outline(pen: CanvasRenderingContext2D, { x, y, width, height }: Box): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, 5);
  pen.lineWidth = 5;
  pen.strokeStyle = "white";
  pen.stroke();
  pen.lineWidth = 3;
  pen.strokeStyle = `rgb(${MARK_RGB.join()})`;
  pen.stroke();
}
