import { listen } from "../contain.ts";
import { styleSheet } from "../ui/dom.ts";
import { HOST_TAG } from "../ui/surface.ts";

const AIMING_EVENTS =
  "focus blur focusout pointerover pointerout pointerenter pointerleave mouseover mouseout mouseenter mouseleave mousemove touchstart touchmove touchcancel pointercancel";
const PRESS_EVENTS =
  "mousedown mouseup click dblclick auxclick contextmenu touchend keypress keyup";
const NAVIGATION_KEYS = /^(Tab|Arrow|Page|Home|End|F\d)/;

/** A frame would keep the pointer's events, and style sheets often deny them to disabled controls. */
const PICKING_STYLES =
  "*{cursor:crosshair!important}:disabled{pointer-events:auto!important}iframe{pointer-events:none!important}";

interface Picking {
  onAim(element: Element): void;
  finish(element?: Element): void;
}

/**
 * Lets the person choose an element while the app sees none of it. Listeners on the window hear an
 * event in the order that they were added, so ours are added at start-up.
 */
export class Picker {
  private picking?: Picking;
  /** The press or key that ends picking has more events to come, which are ours too. */
  private isSettling = false;

  constructor() {
    const first = { capture: true };
    listen<PointerEvent>(window, "pointerdown", (event) => this.onPointerDown(event), first);
    // Not `click`, which a disabled control never gets.
    listen<PointerEvent>(window, "pointerup", (event) => this.onPointerUp(event), first);
    listen<KeyboardEvent>(window, "keydown", (event) => this.onKeyDown(event), first);
    listen(window, "focusin", (event) => this.aim(event), first);
    // Passive, so that scrolling never waits for us.
    const passive = { ...first, passive: true };
    listen(window, "pointermove", (event) => this.aim(event), passive);
    for (const type of AIMING_EVENTS.split(" ")) {
      listen(window, type, (event) => this.picking && this.claim(event), passive);
    }
    for (const type of PRESS_EVENTS.split(" ")) {
      listen(window, type, (event) => this.swallow(event), first);
    }
  }

  /** Gives the chosen element, or nothing if the person gave up. */
  pick(onAim: (element: Element) => void): Promise<Element | undefined> {
    const styles = styleSheet(PICKING_STYLES);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

    return new Promise((resolve) => {
      const finish = (element?: Element) => {
        this.picking = undefined;
        this.isSettling = !!element;
        document.adoptedStyleSheets = document.adoptedStyleSheets.filter((s) => s !== styles);
        resolve(element);
      };
      this.picking = { onAim, finish };
    });
  }

  cancel(): void {
    this.picking?.finish();
  }

  private aim(event: Event): void {
    if (this.picking && this.claim(event)) this.picking.onAim(targetOf(event));
  }

  private onPointerDown(event: PointerEvent): void {
    this.isSettling = false;
    this.aim(event);
  }

  private onPointerUp(event: PointerEvent): void {
    if (!this.picking || !this.claim(event)) return;
    if (event.button === 0) this.picking.finish(targetOf(event));
  }

  private onKeyDown(event: KeyboardEvent): void {
    this.isSettling = false;
    if (!this.picking) return;
    const isForPage = this.claim(event);
    if (event.key === "Escape") this.cancel();
    else if (isForPage && event.key === "Enter") this.picking.finish(targetOf(event));
    if (isForPage && !NAVIGATION_KEYS.test(event.key)) event.preventDefault();
  }

  /** Hides an event from the app, unless a script made it or it is meant for our own controls. */
  private claim(event: Event): boolean {
    const { target, isTrusted } = event;
    if (!isTrusted || !(target instanceof Element) || target.localName === HOST_TAG) return false;
    event.stopImmediatePropagation();
    return true;
  }

  private swallow(event: Event): void {
    if (!this.picking && !this.isSettling) return;
    if (this.claim(event) && event.cancelable) event.preventDefault();
  }
}

/** A press on a button's label or on one stroke of an icon means the whole. */
function targetOf(event: Event): Element {
  const target = event.target as Element;
  return target.closest("button") ?? target.closest("svg") ?? target;
}
