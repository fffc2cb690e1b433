import { labelFor } from "../locator.ts";
import { el } from "../ui/dom.ts";
import { onViewportChange } from "../ui/place.ts";

const LABEL_ROOM = 32;

/** A frame round the element in question, with its name. */
export class Highlight {
  private readonly label = el("span", { class: "one-line" });
  readonly element = el("div", { class: "highlight", hidden: "" }, this.label);
  private target?: Element;

  /** It follows its element until the signal aborts, and is then removed. */
  constructor(signal: AbortSignal) {
    onViewportChange(() => this.draw(), signal);
    signal.addEventListener("abort", () => this.element.remove());
  }

  aimAt(target: Element): void {
    this.target = target;
    this.label.textContent = labelFor(target);
    this.draw();
  }

  private draw(): void {
    if (!this.target) return;
    const { left, top, width, height } = this.target.getBoundingClientRect();
    this.element.hidden = !this.target.isConnected;
    this.element.classList.toggle("at-top", top < LABEL_ROOM);
    Object.assign(this.element.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }
}
