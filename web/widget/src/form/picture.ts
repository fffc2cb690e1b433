import { noteFault } from "../contain.ts";
import { el } from "../ui/dom.ts";
import { screenshotFile } from "./files.ts";

let decoded: { dataUrl: string; bitmap: Promise<ImageBitmap> } | undefined;

/** Shows a screenshot on a canvas, because a page's CSP may forbid `data:` and `blob:` images. */
export function picture(dataUrl: string, name: string): HTMLElement {
  if (decoded?.dataUrl !== dataUrl) {
    decoded = { dataUrl, bitmap: createImageBitmap(screenshotFile(dataUrl)) };
  }
  const canvas = el("canvas", { role: "img", "aria-label": name });
  decoded.bitmap
    .then((bitmap) => {
      canvas.width = bitmap.width;
      canvas.height = bitmap.height;
      canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    })
    .catch(noteFault);
  return canvas;
}
