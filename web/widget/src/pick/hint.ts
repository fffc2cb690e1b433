import { button, el } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

/** Says what to do while picking, and offers a way out to those who have no Escape key. */
export function pickingHint(onCancel: () => void): HTMLElement {
  return el(
    "div",
    { class: "hint sheet" },
    icon("target"),
    el("span", { role: "status" }, "Choose the element to report"),
    button({ class: "action" }, onCancel, "Cancel", el("kbd", { "aria-hidden": "true" }, "Esc")),
  );
}
