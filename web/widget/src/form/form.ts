// The report form. It brings its own styles and is handed all else, so it can load on its own.
import type { Item } from "@loopback/api";
import type { Evidence } from "../capture/recorder.ts";
import { listen } from "../contain.ts";
import type { HubClient } from "../hub.ts";
import { button, el, fill, onEscape } from "../ui/dom.ts";
import { keepOnScreen, onViewportChange, placeNear } from "../ui/place.ts";
import type { Surface } from "../ui/surface.ts";
import { attachedSummary } from "./attached.ts";
import { Fields } from "./fields.ts";
import styles from "./form.css?inline";
import { Sender } from "./sender.ts";

interface Subject {
  evidence: Evidence;
  sender: Sender;
  finish(item?: Item): void;
}

export class ReportForm {
  private readonly fields = new Fields();
  private readonly attached = el("div");
  private readonly problem = el("p", { class: "problem", role: "alert" });
  private readonly sendButton = el("button", { class: "action primary" }, "Send");
  private readonly element: HTMLElement;
  private subject?: Subject;
  private isSending = false;

  constructor(
    private readonly surface: Surface,
    private readonly hub: HubClient,
  ) {
    surface.adopt(styles);
    const cancelButton = button({ class: "action" }, () => this.discard(), "Cancel");
    const form = el(
      "form",
      { class: "stack", novalidate: "" },
      ...this.fields.elements,
      this.attached,
      this.problem,
      el("div", { class: "row end" }, cancelButton, this.sendButton),
    );
    const attributes = {
      class: "form sheet",
      role: "dialog",
      tabindex: "-1",
      "aria-label": "New report",
    };
    this.element = el("div", attributes, form);

    listen(form, "submit", (event) => {
      event.preventDefault();
      return this.send();
    });
    listen<KeyboardEvent>(form, "keydown", (event) => {
      if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      form.requestSubmit();
    });
    // Escape is pressed by habit, so it keeps the words for the next time.
    onEscape(this.element, () => this.isSending || this.subject?.finish());
  }

  /** Asks for a report on the element. Gives the filed item, or nothing if the person left. */
  async ask(target: Element, evidence: Evidence): Promise<Item | undefined> {
    const showing = new AbortController();
    const answer = new Promise<Item | undefined>((finish) => {
      this.subject = { evidence, sender: new Sender(this.hub), finish };
    });
    fill(this.attached, attachedSummary(target, evidence));
    this.surface.root.append(this.element);
    this.problem.textContent = "";
    const place = () => placeNear(this.element, target.getBoundingClientRect(), "below");
    place();
    onViewportChange(place, showing.signal);
    this.fields.begin(evidence);

    const item = await answer;
    showing.abort();
    this.element.remove();
    this.subject = undefined;
    return item;
  }

  private async send(): Promise<void> {
    const { subject } = this;
    if (!subject || this.isSending) return;
    const words = this.fields.read();
    if (!words) return this.showProblem("Give it a title of at least three characters.");

    this.setSending(true);
    try {
      const item = await subject.sender.send(words, subject.evidence);
      this.fields.clear();
      subject.finish(item);
    } catch (error) {
      this.showProblem(`Not sent. ${(error as Error).message}\nYour text is kept: try again.`);
    } finally {
      this.setSending(false);
    }
  }

  private discard(): void {
    if (this.isSending) return;
    this.fields.clear();
    this.subject?.finish();
  }

  private setSending(isSending: boolean): void {
    this.isSending = isSending;
    // Not `disabled`, which would drop the keyboard's focus.
    this.sendButton.setAttribute("aria-disabled", String(isSending));
  }

  private showProblem(text: string): void {
    this.problem.textContent = text;
    keepOnScreen(this.element);
  }
}
