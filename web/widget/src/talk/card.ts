import { progressInWords } from "@loopback/api/progress";
import { listen } from "../contain.ts";
import type { Core, View } from "../core.ts";
import { dismissToast } from "../panel/toasts.ts";
import { hasLostPlace, type Marker } from "../pins/marker.ts";
import { button, el, fill, onEscape } from "../ui/dom.ts";
import { giveFocusBack } from "../ui/focus.ts";
import { icon } from "../ui/icons.ts";
import { moveTo } from "../ui/place.ts";
import { secretOf } from "./keepsakes.ts";
import { Line } from "./line.ts";
import { type Side, sideFor } from "./side.ts";
import { linksOf, summaryOf } from "./summary.ts";
import { Thread } from "./thread.ts";

/** What a pin opens to. One is open at a time. */
export class Card {
  readonly element = el("div", { class: "card sheet", role: "dialog", tabindex: "-1", hidden: "" });
  /** Dims the page, and takes its presses, while the pictures are enlarged. */
  readonly backdrop = el("div", { class: "card-backdrop", hidden: "" });
  private readonly summary = el("div", { class: "stack" });
  /** Apart from the summary, which is drawn anew, so that a screen reader hears it change. */
  private readonly progress = el("p", { class: "card-progress", "aria-live": "polite" });
  private readonly links = el("div", { class: "row card-links" });
  private marker?: Marker;
  private thread?: Thread;
  private drawn?: string;
  private wasOpenedByKeyboard = false;
  /** Kept while the card grows, so that it never jumps from under the pointer. */
  private placed?: { opener: HTMLElement; width: number; side: Side };

  constructor(
    private readonly core: Core,
    private readonly view: View,
  ) {
    const dismiss = () => {
      if (this.wasOpenedByKeyboard) this.opener().focus({ preventScroll: true });
      else giveFocusBack(core.surface.root, core.shield.lender);
      this.close();
    };
    const closeButton = button({ class: "tool", "aria-label": "Close" }, dismiss, icon("close"));
    this.element.append(this.summary, this.progress, this.links, closeButton);
    const shrink = () => this.thread?.proof.shrink();
    onEscape(this.element, () => (this.thread?.proof.isEnlarged ? shrink() : dismiss()));
    listen(this.backdrop, "click", shrink);
  }

  isOpenOn(id: string): boolean {
    return this.marker?.pin.id === id;
  }

  open(id: string, { isUnasked = false } = {}): void {
    this.wasOpenedByKeyboard = !!this.core.surface.root.querySelector(":focus-visible");
    this.close();
    this.marker = this.view.layer.markers.get(id);
    if (!this.marker) return;
    this.marker.button.setAttribute("aria-expanded", "true");
    this.element.hidden = false;
    this.refresh();
    // On a phone, the keyboard would cover the question before it has been read.
    const isAsked = this.marker.pin.awaits_reply && matchMedia("(pointer: fine)").matches;
    const first = (isAsked && this.thread?.box) || this.element;
    if (isUnasked) return;
    first.focus({ preventScroll: true });
    // The card says all that its toast did.
    dismissToast(this.view.toasts, id);
  }

  close(): void {
    if (!this.marker) return;
    this.marker.button.setAttribute("aria-expanded", "false");
    this.thread?.element.remove();
    this.marker = this.thread = this.drawn = this.placed = undefined;
    this.element.hidden = this.backdrop.hidden = true;
    fill(this.summary);
    fill(this.progress);
    fill(this.links);
  }

  /** Catches up with its pin, which may have changed, moved or gone. */
  refresh(): void {
    const { marker } = this;
    if (!marker) return;
    if (!marker.button.isConnected) return this.close();

    const { pin } = marker;
    const isLost = hasLostPlace(marker);
    // With the connection, so that a conversation that could not be read is tried again.
    const drawn = JSON.stringify([pin, isLost, this.core.store.connection]);
    if (drawn !== this.drawn) {
      this.drawn = drawn;
      const secret = secretOf(pin.id);
      const isVisitor = !!this.core.config.visitorSecrets;
      this.element.setAttribute("aria-label", pin.title);
      fill(this.summary, ...summaryOf(pin, { isLost, isReporter: !!secret, isVisitor }));
      const progress = pin.progress ? progressInWords(pin.progress) : "";
      if (progress !== this.progress.textContent) fill(this.progress, progress);
      if (isVisitor) this.links.hidden = true;
      else fill(this.links, ...linksOf(pin, this.core.config.endpoint));
      if (secret && pin.trusted && !this.thread) {
        this.thread = new Thread(new Line(this.core.hub, pin.id, secret), pin, () => this.place());
        this.links.before(this.thread.element);
      }
      void this.thread?.update(pin);
    }
    this.place();
  }

  /** The pin, or else the corner's button for an item that has none on the screen. */
  private opener(): HTMLElement {
    const pin = this.marker?.button;
    return pin && !pin.hidden ? pin : this.view.launcher.button;
  }

  private place(): void {
    if (!this.marker) return;
    const isEnlarged = !!this.thread?.proof.isEnlarged;
    this.backdrop.hidden = !isEnlarged;
    this.element.classList.toggle("enlarged", isEnlarged);
    if (isEnlarged) return;

    const opener = this.opener();
    const { button, target } = this.marker;
    const box = (opener.hidden ? this.view.toasts : opener).getBoundingClientRect();
    // An element in a frame is measured from that frame's corner.
    const isMeasurable = opener === button && target?.ownerDocument === document;
    const elementBox = isMeasurable ? target.getBoundingClientRect() : box;
    // Pictures widen it, and its side may no longer have room.
    const width = this.element.offsetWidth;
    if (this.placed?.opener !== opener || this.placed.width !== width) {
      this.placed = { opener, width, side: sideFor(this.element, box, elementBox) };
    }
    moveTo(this.element, ...this.placed.side(this.element, box, elementBox));
  }
}
