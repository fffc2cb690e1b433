import { type Box, overlaps } from "../geometry.ts";
import type { Pace } from "./pace.ts";
import { isElement, isText, rangeOver, renderedChildren } from "./tree.ts";

/** How many elements are searched for one that is fixed, or has left its parent's box. */
const MOST_SEARCHED = 20_000;

/** Decides which nodes can show in a part of the viewport, so that the rest cost nothing more. */
export class Sight {
  private searched = 0;

  constructor(
    /** The picked elements and all that enclose them, which are never given up. */
    readonly essential: Set<Node>,
    private readonly pace: Pace,
  ) {}

  async reaches(node: Node, region: Box): Promise<boolean> {
    await this.pace.breathe();
    if (this.essential.has(node)) return true;
    if (isText(node)) return overlaps(rangeOver(node).getBoundingClientRect(), region);
    if (!isElement(node)) return false;

    const box = node.getBoundingClientRect();
    if (overlaps(box, region)) return true;
    if (box.width === 0 || box.height === 0) {
      const { display } = getComputedStyle(node);
      if (display === "none") return false;
      if (display === "contents") return true;
    } else if (this.searched > MOST_SEARCHED) {
      const { scrollWidth: width, scrollHeight: height } = node;
      return overlaps({ x: box.x, y: box.y, width, height }, region);
    }
    for (const child of renderedChildren(node)) {
      this.searched++;
      if (isElement(child) && (await this.reaches(child, region))) return true;
    }
    return false;
  }
}
