import type { Pin } from "@loopback/api";
import { locate } from "../locator.ts";
import { button, fill } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { type Anchor, anchorTo } from "./anchor.ts";
import { lookOf } from "./status.ts";

/** One item's pin on the page. */
export class Marker {
  readonly element: HTMLButtonElement;
  private anchor?: Anchor;

  constructor(
    public pin: Pin,
    onPress: (marker: Marker) => void,
  ) {
    const attributes = { class: "pin", hidden: "", "aria-expanded": "false" };
    this.element = button(attributes, () => onPress(this));
    this.draw();
  }

  update(pin: Pin): void {
    if (pin.updated_at === this.pin.updated_at) return;
    this.pin = pin;
    this.draw();
  }

  /** Looks its element up afresh, since a re-render may have replaced it. */
  findAnchor(): Anchor | undefined {
    const element = locate({ tag: "", path: [{ css: this.pin.dom_selector ?? "" }] });
    if (element !== this.anchor?.element) this.anchor = element && anchorTo(element);
    return this.anchor;
  }

  pulse(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.element.animate(
      { transform: ["scale(1)", "scale(2.4)"], opacity: [0.7, 0] },
      { pseudoElement: "::before", duration: 900, iterations: 3, easing: "ease-out" },
    );
  }

  private draw(): void {
    const { label, glyph } = lookOf(this.pin);
    this.element.dataset.status = this.pin.status;
    this.element.title = `${label}: ${this.pin.title}`;
    this.element.setAttribute("aria-label", this.element.title);
    fill(this.element, icon(glyph));
  }
}
