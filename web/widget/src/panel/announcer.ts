import type { Pin } from "@loopback/api";
import type { View } from "../core.ts";
import { labelOf, statusMark } from "../pins/status.ts";
import { secretOf } from "../talk/keepsakes.ts";
import { button, el } from "../ui/dom.ts";
import { TitleFlash } from "./title-flash.ts";
import { showToast } from "./toasts.ts";

/** Tells the person of a change: with a toast, on the pin and in the tab's title. */
export class Announcer {
  private readonly titleFlash = new TitleFlash();

  constructor(
    private readonly view: View,
    private readonly visit: (id: string) => void,
  ) {}

  announce(news: Pin[]): void {
    for (const pin of news) {
      const asksUs = pin.awaits_reply && secretOf(pin.id);
      const label = asksUs ? "A question for you" : labelOf(pin);
      const verb = secretOf(pin.id) && invitationTo(pin);
      const action = verb && button({ class: "action outlined" }, () => this.visit(pin.id), verb);
      const namesAgent = pin.assignee_agent && !asksUs && !pin.verified_by;
      this.toast(pin, namesAgent ? `${label} · ${pin.assignee_agent}` : label, action || undefined);
      this.pulse(pin.id);
      this.titleFlash.show(label);
    }
  }

  toast(pin: Pin, news: string, action?: HTMLElement): void {
    const heading = el("strong", { class: "one-line" }, news);
    const title = el("span", { class: "one-line muted" }, pin.title);
    const text = el("div", {}, heading, title);
    showToast(
      this.view.toasts,
      pin.id,
      el("div", { class: "news" }, statusMark(pin), text, action),
    );
  }

  pulse(id: string): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.view.layer.markers
      .get(id)
      ?.button.animate(
        { transform: ["scale(1)", "scale(2.4)"], opacity: [0.7, 0] },
        { pseudoElement: "::before", duration: 900, iterations: 3, easing: "ease-out" },
      );
  }
}

/** What the card holds for the reporter. */
function invitationTo({ awaits_reply: isAsked, status, verified_by: grounds }: Pin) {
  if (isAsked) return "Answer";
  if (status === "fixed") return "Review";
  return grounds === "replay" ? "See proof" : undefined;
}
