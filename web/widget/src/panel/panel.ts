import type { Core, View } from "../core.ts";
import { hasLostPlace, type Marker } from "../pins/marker.ts";
import { labelOf, statusMark } from "../pins/status.ts";
import type { Connection } from "../pins/store.ts";
import { button, el, fill, link, onEscape } from "../ui/dom.ts";
import { icon, type IconName } from "../ui/icons.ts";
import type { Placement } from "./placement.ts";

const CONNECTION_LABELS: Record<Connection, string> = {
  connecting: "Connecting",
  live: "Live",
  polling: "Polling",
  offline: "Hub offline",
};

interface Actions {
  report(this: void): unknown;
  visit(id: string): void;
  placement: Placement;
}

/** What the button opens: the way to a new report, and this page's items. */
export class Panel {
  readonly element: HTMLElement;
  private readonly pickButton: HTMLElement;
  private readonly connection = el("span", { class: "connection" });
  private readonly items = el("div", { class: "items" });
  private listed?: string;

  constructor(
    private readonly core: Core,
    private readonly view: View,
    private readonly actions: Actions,
  ) {
    const { project, endpoint, hotkey, visitorSecrets } = core.config;
    const { placement } = actions;
    const tool = (label: string, glyph: IconName, onPress: () => void) =>
      button({ class: "tool", "aria-label": label, title: label }, onPress, icon(glyph));

    this.pickButton = button(
      { class: "action primary" },
      actions.report,
      icon("target"),
      "Pin feedback on an element",
    );
    const queue = `${endpoint}/queue?project=${encodeURIComponent(project)}`;
    this.element = el(
      "div",
      { class: "panel sheet", hidden: "" },
      el("div", { class: "panel-heading" }, el("strong", {}, project), this.connection),
      this.pickButton,
      hotkey && el("p", { class: "shortcut muted" }, "or press ", el("kbd", {}, hotkey)),
      this.items,
      el(
        "div",
        { class: "panel-footer" },
        visitorSecrets
          ? el("span", { class: "muted panel-note" }, "Other visitors cannot see your pins")
          : link(queue, "link", "Open the queue", icon("outward")),
        tool("Move to the next corner", "move", () => placement.moveToNextCorner()),
        tool("Hide the button in this tab", "hide", () => {
          this.close();
          placement.hide();
        }),
      ),
    );
    onEscape(view.launcher.dock, () => {
      this.close();
      view.launcher.button.focus({ preventScroll: true });
    });
  }

  toggle(): void {
    if (!this.element.hidden) return this.close();
    this.setOpen(true);
    // The list says all that they did.
    fill(this.view.toasts);
    this.refresh();
    this.pickButton.focus({ preventScroll: true });
  }

  close(): void {
    if (this.element.hidden) return;
    this.setOpen(false);
    this.listed = undefined;
    fill(this.items);
  }

  refresh(): void {
    if (this.element.hidden) return;
    const { connection } = this.core.store;
    const markers = [...this.view.layer.markers.values()];
    // This is called in every frame of a scroll, when nothing here changes.
    const listed =
      connection + markers.map((each) => each.button.title + hasLostPlace(each)).join();
    if (listed === this.listed) return;
    this.listed = listed;
    this.connection.dataset.connection = connection;
    this.connection.textContent = CONNECTION_LABELS[connection];

    const focusedId = this.items.querySelector<HTMLElement>(":focus")?.dataset.id;
    const placed = markers.filter((marker) => !hasLostPlace(marker));
    fill(
      this.items,
      !markers.length && el("p", { class: "empty muted" }, "Nothing is pinned on this page."),
      ...this.group("On this page", placed),
      ...this.group("Lost their place", markers.filter(hasLostPlace)),
    );
    if (focusedId)
      this.items.querySelector<HTMLElement>(`[data-id="${CSS.escape(focusedId)}"]`)?.focus();
  }

  private setOpen(isOpen: boolean): void {
    this.element.hidden = !isOpen;
    this.view.launcher.button.setAttribute("aria-expanded", String(isOpen));
  }

  private group(name: string, markers: Marker[]): HTMLElement[] {
    if (!markers.length) return [];
    const rows = markers.map(({ pin }) => {
      const title = el("span", { class: "one-line" }, pin.title);
      const state = pin.awaits_reply
        ? el("span", { class: "item-state question-tag" }, "Question")
        : el("span", { class: "item-state muted" }, labelOf(pin));
      const visit = () => this.actions.visit(pin.id);
      const attributes = { class: pin.verified_by ? "item stacked" : "item", "data-id": pin.id };
      return el("li", {}, button(attributes, visit, statusMark(pin), title, state));
    });
    return [el("p", { class: "group muted" }, name), el("ul", { "aria-label": name }, ...rows)];
  }
}
