import { type Box, boxOf, type Point } from "../geometry.ts";
import { labelFor } from "../locator.ts";
import { el, fill } from "../ui/dom.ts";
import { onViewportChange, positionAt, viewportWidth } from "../ui/place.ts";
import type { Choice } from "./choice.ts";
import { boundsOf, linesOf } from "./words.ts";

const LABEL_GAP = 8;

/** Draws a choice on the page, and names what is aimed at. */
export class Highlight {
  private readonly shapes = el("div");
  private readonly label = el("div", { class: "pick-label one-line", hidden: "" });
  readonly element = el("div", { class: "highlight" }, this.shapes, this.label);
  /** Arrives with the source code, a moment after picking has begun. */
  componentName?: (element: Element) => string | undefined;
  private choice?: Choice;
  private aim?: Element;
  /** Where the element was when the choice was final, so that an area can scroll with it. */
  private settledAt?: Point;

  /** It follows the page until the signal aborts, and is then removed. */
  constructor(signal: AbortSignal) {
    onViewportChange(() => this.draw(), signal);
    signal.addEventListener("abort", () => this.element.remove());
  }

  show(choice: Choice | undefined, aim?: Element): void {
    this.choice = choice;
    this.aim = aim;
    this.draw();
  }

  /** Shows the final choice, which the form names. */
  settle(choice: Choice): void {
    this.settledAt = boxOf(choice.element);
    this.show(choice);
  }

  /** The box of the choice, or of its first element. */
  get box(): Box | undefined {
    if (!this.choice?.element.isConnected) return undefined;
    const { element, range, area } = this.choice;
    if (range) return boundsOf(range);
    const box = boxOf(element);
    if (!area) return box;
    const { x, y } = this.settledAt ?? box;
    return { ...area, x: area.x + box.x - x, y: area.y + box.y - y };
  }

  /** Such as `Checkout button#pay`. */
  nameOf(element: Element): [component: string | undefined, element: string] {
    return [this.componentName?.(element), labelFor(element)];
  }

  draw(): void {
    const { choice, aim, box } = this;
    const others = choice?.others?.filter(({ isConnected }) => isConnected) ?? [];
    const isAimApart = aim && aim !== choice?.element && !others.includes(aim);
    fill(
      this.shapes,
      ...(choice?.range
        ? linesOf(choice.range).map((line) => shape("words", line))
        : [box && shape(choice?.area ? "area" : "chosen", box)]),
      ...others.map((other) => shape("chosen", boxOf(other))),
      isAimApart && shape("aimed", boxOf(aim)),
    );
    this.drawLabel(aim ?? choice?.element, aim ? boxOf(aim) : box);
  }

  private drawLabel(element: Element | undefined, box: Box | undefined): void {
    const { label } = this;
    label.hidden = !element || !box || !!this.settledAt;
    if (!element || !box || label.hidden) return;
    const [component, name] = this.nameOf(element);
    const size = `${Math.round(box.width)} × ${Math.round(box.height)}`;
    fill(label, component && el("b", {}, component), el("span", {}, name), el("i", {}, size));

    const { offsetWidth: width, offsetHeight: height } = label;
    const top = [box.y - height - LABEL_GAP, box.y + box.height + LABEL_GAP].find(
      (each) => each >= 0 && each + height <= innerHeight,
    );
    label.style.top = `${top ?? LABEL_GAP}px`;
    label.style.left = `${Math.max(4, Math.min(box.x - 4, viewportWidth() - width - 4))}px`;
  }
}

function shape(kind: "chosen" | "aimed" | "area" | "words", box: Box): HTMLElement {
  const element = el("div", { class: `pick-shape pick-${kind}` });
  positionAt(element, box);
  return element;
}
