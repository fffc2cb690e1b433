import { noteFault } from "../contain.ts";
import { el } from "../ui/dom.ts";
import { screenshotFile } from "./files.ts";

let decoded: { dataUrl: string; bitmap: Promise<ImageBitmap> } | undefined;

/** Shows a screenshot on a canvas, because a page's CSP may forbid `data:` and `blob:` images. */
export function picture(dataUrl: string, name: string, width: number): HTMLElement {
  if (decoded?.dataUrl !== dataUrl) {
    decoded = { dataUrl, bitmap: createImageBitmap(screenshotFile(dataUrl)) };
  }
  const canvas = el("canvas", { role: "img", "aria-label": name });
  decoded.bitmap
    .then((bitmap) => {
      // Shrunk here, since a canvas that CSS shrinks is jagged.
      canvas.width = Math.min(bitmap.width, width * devicePixelRatio);
      canvas.height = (bitmap.height * canvas.width) / bitmap.width;
      const context = canvas.getContext("2d")!;
      context.imageSmoothingQuality = "high";
      context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    })
    .catch(noteFault);
  return canvas;
}
