import type { Box, Point } from "../geometry.ts";

/** What a report is about. A text or an area comes with the element that holds it. */
export interface Choice {
  element: Element;
  others?: Element[];
  range?: Range;
  area?: Box;
}

/** One way of choosing. */
export interface Tool {
  /** What would be picked now. */
  readonly choice: Choice | undefined;
  drag?(from: Point, to: Point): void;
  /** A press that ended where it began. */
  tap?(point: Point): void;
  key(key: string, isShifted: boolean): void;
}
