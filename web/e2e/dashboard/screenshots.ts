// What the widget sent for pins on the demo shop. `pictures/screenshots.pictures.ts` makes the files.
import { readFileSync } from "node:fs";
import path from "node:path";

export type Scene = "checkout" | "assistant" | "masthead" | "heading" | "bag" | "total";

export function screenshotFile(scene: Scene): string {
  return path.join(import.meta.dirname, "screenshots", `${scene}.webp`);
}

/** A value for a report's `screenshot`. */
export function screenshotOf(scene: Scene): string {
  return `data:image/webp;base64,${readFileSync(screenshotFile(scene), "base64")}`;
}
