import tokens from "@loopback/design/tokens.css?inline";
import { contained, listen } from "../contain.ts";
import { HOST_TAG } from "../shield.ts";
import base from "./base.css?inline";
import { el, styleSheet } from "./dom.ts";

/** All outside a modal dialog is inert, and a press outside a popover closes it. */
const EXCLUSIVE = ":modal,:is([popover=''],[popover=auto]):is(:popover-open)";

/** The shadow root that holds all that we draw, out of reach of the page's styles. */
export class Surface {
  readonly root = el("div", { class: "root", role: "region", "aria-label": "Loopback feedback" });
  readonly host = document.createElement(HOST_TAG);
  readonly #shadow = this.host.attachShadow({ mode: "open" });
  /** The app's open dialogs and popovers, the topmost last. */
  #layers: Element[] = [];

  constructor() {
    this.#shadow.append(this.root);
    this.adopt(tokens + base);

    const darkScheme = matchMedia("(prefers-color-scheme: dark)");
    const followScheme = () => this.root.classList.toggle("dark", darkScheme.matches);
    listen(darkScheme, "change", followScheme);
    followScheme();

    // Of these, only the focus tells of a dialog inside a shadow root.
    for (const type of ["focusin", "toggle", "close"]) {
      listen(window, type, (event) => this.#settle(event.composedPath()), { capture: true });
    }
    // A framework may clear the document, or remove the dialog that we are in.
    const settle = contained(() => this.#settle([]));
    new MutationObserver(settle).observe(document.documentElement, { childList: true });
    new IntersectionObserver(settle, { rootMargin: "9999999px" }).observe(this.host);
    this.#settle([...document.querySelectorAll(EXCLUSIVE)].reverse());
  }

  /** Adds styles in the one way that a strict CSP allows. */
  adopt(css: string): void {
    this.#shadow.adoptedStyleSheets.push(styleSheet(css));
  }

  /** Moves into the topmost layer, or else beside the body, which routers replace. */
  #settle(innermostFirst: EventTarget[]): void {
    const { host } = this;
    this.#layers = [...new Set([...this.#layers, ...innermostFirst.reverse()])].filter(
      (each): each is Element => each instanceof Element && each.matches(EXCLUSIVE),
    );
    const layer = this.#layers.at(-1);
    const parent = layer ?? document.documentElement;
    if (host.parentNode === parent) return;

    const focused = this.#shadow.activeElement as HTMLElement | null;
    parent.append(host);
    // As a popover it escapes the layer's clipping and transforms.
    host.popover = layer ? "manual" : null;
    if (layer) host.showPopover();
    focused?.focus();
  }
}
