import type { Pin } from "@loopback/api";
import type { HubClient } from "../hub.ts";
import { el } from "../ui/dom.ts";
import { viewportWidth } from "../ui/place.ts";
import { visibleCorner } from "./anchor.ts";
import { Card } from "./card.ts";
import { watchLayout } from "./layout-watch.ts";
import { Marker } from "./marker.ts";

/** A pin's width and the gap to its neighbour, in pixels. */
const PIN_PITCH = 30;
/** How far a pin's tip reaches into its element. */
const TIP_INSET = 10;

/** Draws the pins, and keeps each on its element. */
export class PinLayer {
  readonly element = el("div", { class: "pins" });
  readonly card: Card;
  private readonly markers = new Map<string, Marker>();
  private stopWatching?: () => void;

  constructor(hub: HubClient) {
    this.card = new Card(hub);
  }

  show(pins: Pin[]): void {
    const ids = new Set(pins.map((pin) => pin.id));
    for (const [id, marker] of this.markers) {
      if (ids.has(id)) continue;
      marker.element.remove();
      this.markers.delete(id);
    }
    for (const pin of pins) (this.markers.get(pin.id) ?? this.add(pin)).update(pin);

    if (pins.length) this.stopWatching ??= watchLayout(() => this.layOut());
    else {
      this.stopWatching?.();
      this.stopWatching = undefined;
    }
    this.layOut();
  }

  pulse(id: string): void {
    this.markers.get(id)?.pulse();
  }

  openCard(id: string): void {
    const marker = this.markers.get(id);
    if (marker) this.card.toggle(marker);
  }

  private add(pin: Pin): Marker {
    const marker = new Marker(pin, (pressed) => this.card.toggle(pressed));
    this.markers.set(pin.id, marker);
    this.element.append(marker.element);
    return marker;
  }

  private layOut(): void {
    // Everything is measured before anything is moved, so that the browser lays out once.
    const origin = this.element.getBoundingClientRect();
    const width = viewportWidth();
    const pinsOn = new Map<Element, number>();
    const placements = [...this.markers.values()].map((marker) => {
      const anchor = marker.findAnchor();
      const corner = anchor && visibleCorner(anchor);
      // A pin past the side of the window would give the page a scroll bar.
      if (!corner || corner.x < 0 || anchor.element.getBoundingClientRect().left > width) {
        return { marker };
      }
      const earlier = pinsOn.get(anchor.element) ?? 0;
      pinsOn.set(anchor.element, earlier + 1);

      // Pins live in the page's coordinates where they can, so they scroll with it without lag.
      const { left, top } = anchor.isFixed ? { left: 0, top: 0 } : origin;
      const x = Math.min(corner.x - TIP_INSET, width - PIN_PITCH) - earlier * PIN_PITCH - left;
      const y = Math.max(corner.y + TIP_INSET - PIN_PITCH - top, 2);
      const position = anchor.isFixed ? "fixed" : "absolute";
      return { marker, style: { position, translate: `${x}px ${y}px` } };
    });

    for (const { marker, style } of placements) {
      marker.element.hidden = !style;
      Object.assign(marker.element.style, style);
    }
    this.card.follow();
  }
}
