import { noteFault } from "../contain.ts";
import { blankPicture, paint, WHOLE } from "../ui/canvas.ts";
import { screenshotFile } from "./files.ts";

let decoded: { dataUrl: string; bitmap: Promise<ImageBitmap> } | undefined;

/** Shows a screenshot, as soon as it is decoded. */
export function picture(dataUrl: string, name: string, width: number): HTMLElement {
  if (decoded?.dataUrl !== dataUrl) {
    decoded = { dataUrl, bitmap: createImageBitmap(screenshotFile(dataUrl)) };
  }
  const canvas = blankPicture(name);
  decoded.bitmap.then((bitmap) => paint(canvas, bitmap, WHOLE, width)).catch(noteFault);
  return canvas;
}
