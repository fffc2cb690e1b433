// Finds the point at which a real press would reach an element.
import { stateOf } from "../../widget/src/evidence/state.ts";
import { boxOf, centreOf, holds, type Point, viewportBox } from "../../widget/src/geometry.ts";
import { labelFor, type Locator } from "../../widget/src/locator.ts";
import { lineageOf } from "../../widget/src/locator/tree.ts";
import { innermostAt } from "../../widget/src/pick/hit.ts";
import { CONTROLS, isVisible } from "../../widget/src/pick/page.ts";
import { find } from "./find.ts";

/** Across and down the element. The middle of a backdrop, for one, is under its dialog. */
const SPOTS = [0.5, 0.25, 0.75, 0.04, 0.96];

/** Why an element cannot be used yet. */
export interface Obstacle {
  obstacle: "missing" | "hidden" | "covered" | "moving" | "disabled" | "no_option" | "unchanged";
  detail?: string;
  /** Where to hold the pointer meanwhile. */
  point?: Point;
}

export async function aim(locator: Locator): Promise<Obstacle | { point: Point }> {
  const element = find(locator);
  if (!element) return { obstacle: "missing" };
  if (!isVisible(element) && !element.matches("html,body")) {
    // Hovering is no step, and yet it is what shows many a menu.
    const shown = lineageOf(element).find(isVisible);
    return { obstacle: "hidden", point: shown && bringIntoReach(shown) };
  }

  const point = bringIntoReach(element);
  const before = JSON.stringify(boxOf(element));
  await new Promise(requestAnimationFrame);
  if (!element.isConnected || JSON.stringify(boxOf(element)) !== before)
    return { obstacle: "moving" };
  if (!point) {
    const middle = centreOf(boxOf(element));
    return { obstacle: "covered", detail: labelFor(innermostAt(middle)), point: middle };
  }
  return stateOf(element).disabled ? { obstacle: "disabled", point } : { point };
}

function bringIntoReach(element: Element): Point | undefined {
  const point = pointOn(element);
  if (point) return point;
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return pointOn(element);
}

function pointOn(element: Element): Point | undefined {
  const isPage = element.matches("html,body") && element.ownerDocument === document;
  const { x, y, width, height } = isPage ? viewportBox() : boxOf(element);
  const points = SPOTS.flatMap((down) =>
    SPOTS.map((across) => ({ x: x + width * across, y: y + height * down })),
  ).filter((point) => holds(viewportBox(), point));

  const takesThePress = (point: Point) => {
    const hit = innermostAt(point);
    const lineage = lineageOf(hit);
    const inside = lineage.slice(0, Math.max(0, lineage.indexOf(element)));
    if (hit.closest("label")?.control === element) return true;
    return lineage.includes(element) && !inside.some((inner) => inner.matches(CONTROLS));
  };
  // A press on anything but a control was recorded on the innermost element.
  const exact =
    !element.matches(CONTROLS) && points.find((point) => innermostAt(point) === element);
  return exact || points.find(takesThePress);
}
