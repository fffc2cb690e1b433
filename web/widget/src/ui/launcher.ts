import type { Pin } from "@loopback/api";
import { recall } from "../storage.ts";
import { button, el } from "./dom.ts";
import { iconOf } from "./icons.ts";

const LOOP = "M8 2.5a5.5 5.5 0 1 0 5.5 5.5M12.3 2.7a1 1 0 1 0 .01 0";

export interface Launcher {
  /** The corner that holds the button, its panel and the toasts. */
  dock: HTMLElement;
  button: HTMLButtonElement;
  show(pins: Pin[]): void;
}

/** The button in the corner. `placement` is the tag's wish, which the person's choice overrules. */
export function launcherButton(placement: string, onPress: () => unknown): Launcher {
  const count = el("span", { class: "count" });
  const attributes = { class: "launcher", "aria-expanded": "false" };
  const launcher = button(attributes, onPress, iconOf(LOOP), "Loopback", count);
  launcher.hidden = placement === "hidden" || !!recall("hidden", "sessionStorage");

  return {
    dock: el("div", { class: "dock", "data-corner": recall("corner") ?? placement }, launcher),
    button: launcher,
    show(pins) {
      const { length } = pins.filter(({ status }) => status !== "verified" && status !== "wontfix");
      const asks = pins.some((pin) => pin.awaits_reply);
      const summary = (length ? `, ${length} unresolved` : "") + (asks ? ", with a question" : "");
      launcher.setAttribute("aria-label", `Loopback feedback${summary}`);
      launcher.classList.toggle("asking", asks);
      count.textContent = length ? String(length) : "";
    },
  };
}
