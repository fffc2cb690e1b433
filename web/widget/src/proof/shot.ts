import type { Box } from "../geometry.ts";
import type { Moment } from "../talk/line.ts";
import { blankPicture, paint, WHOLE } from "../ui/canvas.ts";
import { closeUpOf } from "./close-up.ts";

export const CAPTIONS: Record<Moment, string> = { before: "Before", after: "After" };

const DESCRIPTIONS: Record<Moment, string> = {
  before: "The page before the fix",
  after: "The page at the end of the replay",
};

/** One of a proof's two pictures. */
export interface Shot {
  moment: Moment;
  bitmap: ImageBitmap;
}

/** The part that both thumbnails show. Pictures of different shapes have no part in common. */
export function subjectOf([first, second = first]: Shot[]): Box {
  if (first?.moment !== "before" || !second) return WHOLE;
  const { width, height } = first.bitmap;
  if (Math.abs(width / height - second.bitmap.width / second.bitmap.height) > 0.02) return WHOLE;
  const pixels = canvasOf(first).getContext("2d")!.getImageData(0, 0, width, height);
  return closeUpOf(pixels) ?? WHOLE;
}

export function canvasOf({ moment, bitmap }: Shot, part = WHOLE, widest = Infinity) {
  const canvas = blankPicture(DESCRIPTIONS[moment]);
  paint(canvas, bitmap, part, widest);
  return canvas;
}
