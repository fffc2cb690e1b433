import type { Pin } from "@loopback/api";
import { contained } from "../contain.ts";
import { pinFinder } from "../locator/find.ts";
import { button, el } from "../ui/dom.ts";
import { viewportWidth } from "../ui/place.ts";
import { type LayoutWatch, watchLayout } from "./layout-watch.ts";
import { drawPin, type Marker } from "./marker.ts";
import { type Clip, perchOn, visibleCorner } from "./perch.ts";
import { spreader } from "./spread.ts";

/** On a page that never stops changing, we rest this many times as long as a search took. */
const REST_FACTOR = 10;

export interface PinLayer {
  element: HTMLElement;
  markers: Map<string, Marker>;
  show(pins: Pin[]): void;
  layOut(): void;
  /** Called whenever pins may have moved, or found or lost their places. */
  onLayout?: () => void;
}

/** Draws the pins, and keeps each on its element. */
export function pinLayer(onPress: (id: string) => unknown): PinLayer {
  const element = el("div", { class: "pins" });
  const markers = new Map<string, Marker>();
  const layer: PinLayer = { element, markers, show, layOut };
  let watch: LayoutWatch | undefined;
  let frame = 0;
  let isStale = false;
  let restUntil = 0;
  let laidOutAtX = 0;

  function show(pins: Pin[]): void {
    const gone = new Map(markers);
    for (const pin of pins) {
      const marker = markers.get(pin.id) ?? add(pin);
      marker.pin = pin;
      drawPin(marker);
      gone.delete(pin.id);
    }
    for (const [id, marker] of gone) {
      marker.button.remove();
      markers.delete(id);
    }

    if (pins.length) watch ??= watchLayout(invalidate, onScroll);
    else watch = void watch?.stop();
    // A pin that only changed colour is painted without waiting for a search.
    if (isStale) layOut();
    else invalidate();
  }

  function add(pin: Pin): Marker {
    const attributes = { class: "pin", hidden: "", "aria-expanded": "false" };
    const marker = { pin, button: button(attributes, () => onPress(pin.id)) };
    markers.set(pin.id, marker);
    element.append(marker.button);
    isStale = true;
    restUntil = 0;
    return marker;
  }

  function invalidate(): void {
    isStale = true;
    schedule();
  }

  function onScroll({ target }: Event): void {
    // The browser itself carries pins up and down with the page.
    const isCarried = target === document && scrollX === laidOutAtX;
    if (isCarried && ![...markers.values()].some(({ perch }) => perch?.isSticky))
      layer.onLayout?.();
    else schedule();
  }

  function schedule(): void {
    frame ||= requestAnimationFrame(
      contained(() => {
        frame = 0;
        layOut();
      }),
    );
  }

  function search(): void {
    const start = performance.now();
    if (start < restUntil) return schedule();
    isStale = false;
    const find = watch && pinFinder(watch.enter);
    const modal = [...document.querySelectorAll("dialog:modal,[aria-modal=true]")].findLast(
      (dialog) => dialog.checkVisibility?.({ visibilityProperty: true }),
    );
    for (const marker of markers.values()) {
      marker.target = find?.(marker.pin);
      marker.perch = marker.target && perchOn(marker.target, modal);
    }
    restUntil = start + (performance.now() - start) * REST_FACTOR;
  }

  function layOut(): void {
    if (isStale) search();
    // Everything is measured before anything is moved, so that the browser lays out once.
    const origin = element.getBoundingClientRect();
    const width = viewportWidth();
    laidOutAtX = scrollX;
    const [onPage, onWindow] = [spreader(width - origin.left), spreader(width)];
    const clips = new Map<Element, Clip>();
    const placements = [...markers.values()].map(({ button, perch }) => {
      const corner = perch && visibleCorner(perch, width, clips);
      if (!corner) return { button };
      // Pins live in the page's coordinates where they can, so they scroll with it without lag.
      const spot = perch.isFixed
        ? onWindow(...corner)
        : onPage(corner[0] - origin.left, corner[1] - origin.top);
      const translate = spot.map((length) => `${Math.round(length)}px`).join(" ");
      const position = perch.isFixed ? "fixed" : "absolute";
      // One in a scrolling container moves in every frame, and a layer of its own saves repainting it.
      const willChange = perch.clippers.length ? "translate" : "";
      return { button, style: { position, translate, willChange } };
    });

    for (const { button, style } of placements) {
      if (button.hidden === !!style) button.hidden = !style;
      if (style) Object.assign(button.style, style);
    }
    layer.onLayout?.();
  }

  return layer;
}
