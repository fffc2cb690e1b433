import type { Page } from "@playwright/test";

export interface Pixels {
  width: number;
  height: number;
  /** Red, green, blue and alpha for each. */
  bytes: Buffer;
}

/** Decodes a picture in a blank tab, where no page's policy applies. */
export async function pixelsOf(file: Buffer, beside: Page): Promise<Pixels> {
  const blank = await beside.context().newPage();
  const { width, height, base64 } = await blank.evaluate(async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const { width, height } = bitmap;
    const pen = new OffscreenCanvas(width, height).getContext("2d")!;
    pen.drawImage(bitmap, 0, 0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([pen.getImageData(0, 0, width, height).data]));
    await new Promise((resolve) => (reader.onload = resolve));
    return { width, height, base64: (reader.result as string).split(",")[1]! };
  }, file.toString("base64"));
  await blank.close();
  return { width, height, bytes: Buffer.from(base64, "base64") };
}

const TILE = 6;

/** The share of small tiles whose colour differs. Within a tile, anti-aliasing evens out. */
export function difference(a: Pixels, b: Pixels): number {
  if (a.width !== b.width || a.height !== b.height) return 1;
  const [ours, theirs] = [tilesOf(a), tilesOf(b)];
  return ours.filter((tile, index) => !isNear(tile, theirs[index]!)).length / ours.length;
}

function tilesOf({ width, height, bytes }: Pixels): number[][] {
  const across = Math.ceil(width / TILE);
  const tiles = Array.from({ length: across * Math.ceil(height / TILE) }, () => [0, 0, 0]);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, pixel / width].map((each) => Math.floor(each / TILE));
    const tile = tiles[y! * across + x!]!;
    for (const channel of [0, 1, 2]) tile[channel]! += bytes[4 * pixel + channel]! / TILE ** 2;
  }
  return tiles;
}

/** The smallest box around all the pixels of a colour. */
export function extentOf({ width, bytes }: Pixels, colour: number[]) {
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let at = 0; at < bytes.length; at += 4) {
    if (!isNear(colour, bytes.subarray(at, at + 3))) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
  }
  return right < 0 ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
}

function isNear(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  return [0, 1, 2].every((channel) => Math.abs(a[channel]! - b[channel]!) < 32);
}
