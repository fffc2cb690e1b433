import tokens from "@loopback/design/tokens.css?inline";
import { contained, listen } from "../contain.ts";
import base from "./base.css?inline";
import { el, styleSheet } from "./dom.ts";

export const HOST_TAG = "loopback-widget";

/** Events in our controls that would otherwise set off the app's shortcuts and handlers. */
const PRIVATE_EVENTS =
  "keydown keypress keyup beforeinput input paste focusin focusout click dblclick pointerdown pointerup mousedown mouseup";

/** The shadow root that holds all that we draw, out of reach of the page's styles. */
export class Surface {
  readonly root = el("div", { class: "root", role: "region", "aria-label": "Loopback feedback" });
  private readonly shadow: ShadowRoot;

  constructor() {
    const host = document.createElement(HOST_TAG);
    this.shadow = host.attachShadow({ mode: "open" });
    this.shadow.append(this.root);
    this.adopt(tokens + base);
    for (const type of PRIVATE_EVENTS.split(" ")) {
      listen(host, type, (event) => event.stopPropagation());
    }

    const darkScheme = matchMedia("(prefers-color-scheme: dark)");
    const followScheme = () => this.root.classList.toggle("dark", darkScheme.matches);
    listen(darkScheme, "change", followScheme);
    followScheme();

    // Beside the body, which routers replace; and put back when a framework clears the document.
    const attach = () => host.isConnected || document.documentElement.append(host);
    new MutationObserver(contained(attach)).observe(document.documentElement, { childList: true });
    attach();
  }

  /** Adds styles in the one way that a strict CSP allows. */
  adopt(css: string): void {
    this.shadow.adoptedStyleSheets = [...this.shadow.adoptedStyleSheets, styleSheet(css)];
  }
}
