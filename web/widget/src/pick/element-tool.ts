import type { Point } from "../geometry.ts";
import type { Choice, Tool } from "./choice.ts";
import { elementAt } from "./hit.ts";
import { walk } from "./walk.ts";

const MOST_ELEMENTS = 10;

/** Chooses the element that is aimed at, or all those that have been marked. */
export class ElementTool implements Tool {
  marked: Element[] = [];

  constructor(public aim: Element | undefined) {}

  get choice(): Choice | undefined {
    const [element = this.aim, ...others] = this.marked;
    return element && (others.length ? { element, others } : { element });
  }

  get isFull(): boolean {
    return this.marked.length === MOST_ELEMENTS;
  }

  hover(point: Point): void {
    this.aim = elementAt(point);
  }

  tap(point: Point): void {
    this.hover(point);
  }

  key(key: string, isShifted: boolean): void {
    const next = walk(this.aim, key, isShifted);
    next?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    this.aim = next ?? this.aim;
  }

  toggleMark(): void {
    const { aim, marked } = this;
    if (!aim) return;
    if (marked.includes(aim)) this.marked = marked.filter((element) => element !== aim);
    else if (!this.isFull) marked.push(aim);
  }
}
