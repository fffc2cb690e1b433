import type { Pin } from "@loopback/api";
import { listen } from "../contain.ts";
import type { HubClient } from "../hub.ts";
import { button, type Child, el, fill, link, onEscape } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { placeNear } from "../ui/place.ts";
import type { Marker } from "./marker.ts";
import { awaitsAcceptance, lookOf } from "./status.ts";

/** What a pin opens to. One is open at a time. */
export class Card {
  readonly element = el("div", { class: "card sheet", role: "dialog", tabindex: "-1", hidden: "" });
  private readonly content = el("div", { class: "stack" });
  private marker?: Marker;
  private drawn?: Pin;

  constructor(private readonly hub: HubClient) {
    const dismiss = () => {
      this.marker?.element.focus({ preventScroll: true });
      this.close();
    };
    const closeButton = button({ class: "close", "aria-label": "Close" }, dismiss, icon("close"));
    this.element.append(this.content, closeButton);
    onEscape(this.element, dismiss);
    // Presses on our own parts never bubble this far.
    listen(window, "pointerdown", () => this.close());
  }

  toggle(marker: Marker): void {
    const wasOpen = this.marker === marker;
    this.close();
    if (wasOpen) return;
    this.marker = marker;
    marker.element.setAttribute("aria-expanded", "true");
    this.element.hidden = false;
    this.follow();
    this.element.focus({ preventScroll: true });
  }

  close(): void {
    this.marker?.element.setAttribute("aria-expanded", "false");
    this.marker = this.drawn = undefined;
    this.element.hidden = true;
    fill(this.content);
  }

  /** Catches up with its pin, which may have changed, moved or gone. */
  follow(): void {
    if (!this.marker) return;
    const { element, pin } = this.marker;
    if (element.hidden || !element.isConnected) return this.close();
    if (pin !== this.drawn) {
      this.drawn = pin;
      this.element.setAttribute("aria-label", pin.title);
      fill(this.content, ...this.describe(pin));
    }
    // Above, it leaves the pinned element in view.
    placeNear(this.element, element.getBoundingClientRect(), "above");
  }

  private describe(pin: Pin): Child[] {
    const { label, glyph } = lookOf(pin);
    const { pr_url: pullRequest = "" } = pin.links;
    return [
      el(
        "div",
        { class: "row" },
        el("span", { class: "badge", "data-status": pin.status }, icon(glyph), label),
        el("span", { class: "muted" }, `${pin.severity.toUpperCase()} · ${pin.type}`),
      ),
      el("strong", { class: "card-title" }, pin.title),
      awaitsAcceptance(pin) ? acceptanceNote(pin) : assigneeNote(pin),
      el(
        "div",
        { class: "row links" },
        link(
          `${this.hub.config.endpoint}/queue/${pin.id}`,
          "link",
          "Open in the dashboard",
          icon("outward"),
        ),
        /^https?:\/\//i.test(pullRequest) &&
          link(pullRequest, "link", "Pull request", icon("outward")),
      ),
    ];
  }
}

function assigneeNote({ assignee_agent: agent, status }: Pin): Child {
  if (agent) return el("p", { class: "muted" }, "Assigned to ", el("b", {}, agent));
  return status === "open" && el("p", { class: "muted" }, "Waiting for an agent to take it.");
}

function acceptanceNote({ id }: Pin): Child {
  return el(
    "p",
    { class: "muted" },
    "The report is saved. It came from a site or device that the hub does not know, so agents wait until a person accepts it, in the dashboard or with:",
    el("code", { class: "command" }, `loopback accept ${id}`),
  );
}
