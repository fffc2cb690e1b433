import type { Pin } from "@loopback/api";
import { listen } from "../contain.ts";
import type { HubClient } from "../hub.ts";
import { lookOf, statusMark } from "../pins/status.ts";
import type { Connection, PinStore } from "../pins/store.ts";
import { counted } from "../text.ts";
import { button, el, fill, link, onEscape } from "./dom.ts";
import { icon } from "./icons.ts";

const CONNECTION_LABELS: Record<Connection, string> = {
  connecting: "Connecting",
  live: "Live",
  polling: "Polling",
  offline: "Hub offline",
};

/** The button in the corner, and the panel that it opens. */
export class Launcher {
  readonly element: HTMLElement;
  private readonly toggle: HTMLButtonElement;
  private readonly panel: HTMLElement;
  private readonly count = el("span", { class: "count" });
  private readonly connection = el("span", { class: "connection" });
  private readonly list = el("ul", { class: "items" });

  constructor(
    private readonly hub: HubClient,
    private readonly store: PinStore,
    onPick: () => unknown,
  ) {
    const pickButton = button(
      { class: "action primary" },
      onPick,
      icon("target"),
      "Pin feedback on an element",
    );
    this.panel = el(
      "div",
      { class: "panel sheet", hidden: "" },
      el("div", { class: "heading" }, el("strong", {}, hub.config.project), this.connection),
      pickButton,
      this.list,
      link(`${hub.config.endpoint}/queue`, "link", "Open the queue", icon("outward")),
    );
    this.toggle = button(
      { class: "launcher" },
      () => {
        this.panel.hidden = !this.panel.hidden;
        this.render();
        pickButton.focus();
      },
      icon("loop"),
      el("span", {}, "Loopback"),
      this.count,
    );
    this.element = el("div", { class: "launch" }, this.toggle, this.panel);

    onEscape(this.element, () => this.reveal());
    // Presses on our own parts never bubble this far.
    listen(window, "pointerdown", () => this.panel.hidden || this.closePanel());
    store.onUpdate(() => this.render());
    this.render();
  }

  /** Steps aside while the person picks and writes. */
  conceal(): void {
    this.element.hidden = true;
  }

  reveal(): void {
    this.element.hidden = false;
    this.closePanel();
    this.toggle.focus({ preventScroll: true });
  }

  private closePanel(): void {
    this.panel.hidden = true;
    this.render();
  }

  private render(): void {
    const { pins, connection } = this.store;
    const unresolved = pins.filter(({ status }) => status !== "verified" && status !== "wontfix");
    const summary = unresolved.length ? `, ${counted(unresolved.length, "unresolved item")}` : "";
    this.toggle.setAttribute("aria-label", `Loopback feedback${summary}`);
    this.toggle.setAttribute("aria-expanded", String(!this.panel.hidden));
    this.count.textContent = unresolved.length ? String(unresolved.length) : "";
    this.connection.dataset.connection = connection;
    this.connection.textContent = CONNECTION_LABELS[connection];

    if (this.panel.hidden) return fill(this.list);
    const empty = el("li", { class: "muted" }, "Nothing is pinned on this page.");
    fill(this.list, ...(pins.length ? pins.map((pin) => this.row(pin)) : [empty]));
  }

  private row(pin: Pin): HTMLElement {
    const title = el("span", { class: "one-line" }, pin.title);
    const status = el("span", { class: "muted" }, lookOf(pin).label);
    return el(
      "li",
      {},
      link(`${this.hub.config.endpoint}/queue/${pin.id}`, "item", statusMark(pin), title, status),
    );
  }
}
