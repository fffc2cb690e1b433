import { listen } from "../contain.ts";
import { boxOf, pointOf, viewportBox } from "../geometry.ts";
import { el, fill } from "../ui/dom.ts";
import { onViewportChange, positionAt } from "../ui/place.ts";
import { scrollAt } from "./hit.ts";
import { framesOfPage } from "./page.ts";

const LINE_HEIGHT = 16;

/**
 * Clear panes that take the pointer where the shield cannot: over frames, and over the whole page
 * when a finger must draw and not scroll. Elsewhere they would close menus that open on `:hover`.
 */
export class Glass {
  readonly element = el("div");
  private readonly whole = pane();
  private readonly frames = framesOfPage().map((frame) => ({ frame, cover: pane() }));

  constructor(signal: AbortSignal) {
    fill(this.element, this.whole, ...this.frames.map(({ cover }) => cover));
    this.coverAll(false);
    onViewportChange(() => this.draw(), signal);
    signal.addEventListener("abort", () => this.element.remove());

    listen<WheelEvent>(this.element, "wheel", (event) => {
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_HEIGHT;
      scrollAt(pointOf(event), event.deltaX * unit, event.deltaY * unit);
    });
    listen<PointerEvent>(this.element, "pointermove", (event) => {
      if (event.pointerType !== "touch" || event.target === this.whole) return;
      scrollAt(pointOf(event), -event.movementX, -event.movementY);
    });
    // A tap would become a click on the form that has appeared under the finger.
    listen(this.element, "touchend", (event) => event.preventDefault());
  }

  coverAll(isCovered: boolean): void {
    this.whole.hidden = !isCovered;
    for (const { cover } of this.frames) cover.hidden = isCovered;
    this.draw();
  }

  private draw(): void {
    positionAt(this.whole, viewportBox());
    for (const { frame, cover } of this.frames) positionAt(cover, boxOf(frame));
  }
}

function pane(): HTMLElement {
  return el("div", { class: "pick-glass", tabindex: "-1" });
}
