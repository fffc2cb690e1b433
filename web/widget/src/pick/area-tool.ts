import { type Box, boxBetween, boxOf, centreOf, holds, type Point } from "../geometry.ts";
import { lineageOf } from "../locator/tree.ts";
import type { Choice, Tool } from "./choice.ts";
import { elementAt } from "./hit.ts";

const STEP = 16;
const SMALLEST_SIDE = 4;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

/** Chooses a rectangle of the screen. */
export class AreaTool implements Tool {
  choice: Choice | undefined;

  /** The keyboard needs a box to move, so it starts with one. */
  startOn(element: Element | undefined): void {
    const middle = { x: innerWidth / 2 - 80, y: innerHeight / 2 - 48, width: 160, height: 96 };
    this.choose(element ? boxOf(element) : middle);
  }

  drag(from: Point, to: Point): void {
    this.choose(boxBetween(from, to));
  }

  tap(): void {
    this.choice = undefined;
  }

  key(key: string, isShifted: boolean): void {
    const direction = DIRECTIONS[key];
    if (!direction) return;
    if (!this.choice?.area) return this.startOn(undefined);
    const [across, down] = direction;
    const { x, y, width, height } = this.choice.area;
    this.choose(
      isShifted
        ? { x, y, width: width + across, height: height + down }
        : { x: x + across, y: y + down, width, height },
    );
  }

  private choose(wanted: Box): void {
    const [x, width] = fitted(wanted.x, wanted.width, innerWidth);
    const [y, height] = fitted(wanted.y, wanted.height, innerHeight);
    const area = { x, y, width, height };
    // Rounding may have pushed an edge a pixel past its element's.
    const inner = { x: x + 1, y: y + 1, width: width - 2, height: height - 2 };
    const holder = lineageOf(elementAt(centreOf(area))).find(
      (element) => element.localName !== "html" && holds(boxOf(element), inner),
    );
    this.choice = { element: holder ?? document.body, area };
  }
}

/** The part of a span that is on the screen, in whole pixels. */
function fitted(start: number, length: number, room: number): [start: number, length: number] {
  const from = Math.round(Math.max(0, Math.min(start, room - SMALLEST_SIDE)));
  const to = Math.round(Math.min(start + length, room));
  return [from, Math.max(SMALLEST_SIDE, to - from)];
}
