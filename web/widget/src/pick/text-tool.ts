import type { Point } from "../geometry.ts";
import type { Choice, Tool } from "./choice.ts";
import { walk } from "./walk.ts";
import { holderOf, spanning, wordAt, wordNear, wordsIn } from "./words.ts";

/** Chooses a run of whole words. */
export class TextTool implements Tool {
  choice: Choice | undefined;
  /** The element whose words the keys move through, and the ends of the run among them. */
  private passage?: { element: Element; words: Range[]; first: number; last: number };

  /** Starts with all of an element's text. */
  startOn(element: Element | undefined): void {
    if (!element) return;
    const words = wordsIn(element);
    this.passage = { element, words, first: 0, last: words.length - 1 };
    this.choose(words[0], words.at(-1));
  }

  choose(one: Range | undefined, other = one): void {
    const range = one && other && spanning(one, other);
    this.choice = range && { element: holderOf(range), range };
  }

  drag(from: Point, to: Point): void {
    const [start, end] = [wordNear(from), wordNear(to)];
    // Between two lines the run stays as it was.
    if (start && end && spanning(start, end)) this.choose(start, end);
  }

  tap(point: Point): void {
    this.choose(wordAt(point));
  }

  key(key: string, isShifted: boolean): void {
    if (key === "ArrowUp" || key === "ArrowDown") {
      const next = walk(this.passage?.element ?? this.choice?.element, key, false);
      next?.scrollIntoView({ block: "nearest", behavior: "instant" });
      return this.startOn(next);
    }
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    if (!this.passage) return this.startOn(this.choice?.element);

    const { passage } = this;
    const { words, first, last } = passage;
    if (isShifted) passage.last = Math.max(first, Math.min(last + step, words.length - 1));
    else passage.first = Math.max(0, Math.min(first + step, last));
    this.choose(words[passage.first], words[passage.last]);
  }
}
