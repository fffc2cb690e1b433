// Finds the subject of a report's screenshot, since a whole page is unreadable as a thumbnail.
import { type Box, grown } from "../geometry.ts";
import { MARK_RGB } from "../screenshot/mark.ts";

/** That of a thumbnail's frame. */
const RATIO = 4 / 3;
const MARGIN = 1.25;
/** Of the picture's longer side, so that the place can still be told. */
const LEAST_SHARE = 0.38;
/** JPEG shifts the colour of a thin line. */
const TOLERANCE = 24;
/** With its halo, at any scale of the picture. */
const OUTLINE_WIDTH = 8;

/** The outlined part and its surroundings, in shares of the picture, if that is a small part. */
export function closeUpOf({ data, width, height }: Omit<ImageData, "colorSpace">): Box | undefined {
  let [left, top, right, bottom] = [width, height, -1, -1];
  const isNear = (at: number, channel: number) =>
    Math.abs(data[at * 4 + channel]! - MARK_RGB[channel]!) < TOLERANCE;
  for (let at = 0; at < width * height; at++) {
    if (!isNear(at, 1) || !isNear(at, 0) || !isNear(at, 2)) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), y];
  }

  // A paragraph is as wide as the page, however few its words.
  const inside = { x: left, y: top, width: right - left, height: bottom - top };
  [left, right] = inkSpan({ data, width }, grown(inside, -OUTLINE_WIDTH)) ?? [left, right];

  const needed = Math.max(right - left, (bottom - top) * RATIO);
  const most = Math.min(width, height * RATIO);
  if (right < 0 || needed > most) return undefined;
  const across = Math.min(most, Math.max(needed * MARGIN, Math.max(width, height) * LEAST_SHARE));
  const down = across / RATIO;
  const start = (ends: number, size: number, limit: number) =>
    Math.max(0, Math.min((ends - size) / 2, limit - size)) / limit;
  return {
    x: start(left + right, across, width),
    y: start(top + bottom, down, height),
    width: across / width,
    height: down / height,
  };
}

/** The first and last column of the box in which something differs from its background. */
function inkSpan(
  { data, width }: Pick<ImageData, "data" | "width">,
  box: Box,
): [number, number] | undefined {
  const green = (x: number, y: number) => data[(y * width + x) * 4 + 1]!;
  const background = green(box.x + box.width, box.y);
  const rows = Array.from({ length: box.height }, (_, index) => box.y + index);
  const inked = Array.from({ length: box.width }, (_, index) => box.x + index).filter((x) =>
    rows.some((y) => Math.abs(green(x, y) - background) > 2 * TOLERANCE),
  );
  return inked.length
    ? [inked[0]! - 2 * OUTLINE_WIDTH, inked.at(-1)! + 2 * OUTLINE_WIDTH]
    : undefined;
}
