import { listen } from "../contain.ts";
import { isComposing } from "../ime.ts";
import { button, el } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { Attached } from "./attached.ts";
import { type Draft, guessType, type Words } from "./draft.ts";
import { Fields } from "./fields.ts";
import { pastedFiles, takeFiles } from "./files.ts";

export type Verdict = "send" | "put aside" | "discard";

interface Changes {
  onWords(words: Words): void;
  onDraft(): void;
}

/** Asks for one report. It changes the draft's files and removed parts in place. */
export class ReportForm {
  readonly element: HTMLElement;
  readonly attached: Attached;
  readonly verdict: Promise<Verdict>;
  private decide!: (verdict: Verdict) => void;
  private readonly fields: Fields;
  private readonly problem = el("p", { id: "problem", class: "form-problem", role: "alert" });
  private readonly sendButton = button({ class: "action primary" }, () => this.send(), "Send");
  private lastFocused: HTMLElement;
  private reading: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly draft: Draft,
    words: Words,
    private readonly changes: Changes,
  ) {
    this.verdict = new Promise((resolve) => (this.decide = resolve));
    this.fields = new Fields(words, this.problem);
    this.lastFocused = this.fields.title;
    this.attached = new Attached(draft, () => this.draftChanged());

    const chooser = el("input", { type: "file", multiple: "", hidden: "" });
    listen(chooser, "change", () => {
      this.addFiles([...(chooser.files ?? [])]);
      chooser.value = "";
    });
    const attachButton = button(
      { class: "action attach", title: "You can also paste or drop them" },
      () => chooser.click(),
      icon("clip"),
      "Attach files",
    );
    const cancelButton = button({ class: "action" }, () => this.decide("discard"), "Cancel");
    this.element = el(
      "div",
      { class: "report-form sheet", role: "dialog", tabindex: "-1", "aria-label": "New report" },
      el("div", { class: "form-body stack" }, ...this.fields.elements, this.attached.element),
      el("div", { class: "form-end row" }, chooser, attachButton, cancelButton, this.sendButton),
    );

    listen(this.element, "input", ({ target }) => {
      if (target === chooser) return;
      this.say("");
      this.fields.showType(guessType(draft));
      changes.onWords(this.words);
    });
    listen(this.element, "focusin", ({ target }) => (this.lastFocused = target as HTMLElement));
    this.render();
  }

  get words(): Words {
    return this.fields.words;
  }

  focus(): void {
    (this.lastFocused.isConnected ? this.lastFocused : this.element).focus({ preventScroll: true });
  }

  say(problem: string): void {
    this.problem.textContent = problem;
    if (problem) this.problem.scrollIntoView({ block: "nearest" });
  }

  /** Shows what has been added to the draft, and has it stored. */
  draftChanged(): void {
    this.render();
    this.changes.onDraft();
  }

  /** Hears the whole page, so a file can be dropped anywhere and the app cannot take the focus. */
  hear(event: Event, isOurs: boolean): void {
    const { clipboardData, dataTransfer } = event as ClipboardEvent & DragEvent;
    const carriesFiles = !!dataTransfer?.types.includes("Files");
    switch (event.type) {
      case "keydown":
        if (!isOurs) this.focus();
        return this.onKey(event as KeyboardEvent);
      case "focusin":
      case "pointerup":
        return isOurs ? undefined : this.focus();
      case "paste":
        return this.takeFrom(event, clipboardData ? pastedFiles(clipboardData) : []);
      case "dragover":
      case "dragleave":
      case "drop":
        if (!carriesFiles) return;
        event.preventDefault();
        this.element.classList.toggle("is-drop-target", event.type === "dragover");
        return this.takeFrom(event, [...(dataTransfer?.files ?? [])]);
    }
  }

  private render(): void {
    this.attached.render();
    this.fields.showType(guessType(this.draft));
  }

  private onKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey } = event;
    if (isComposing(event)) return;
    const isInTitle = event.composedPath()[0] === this.fields.title;
    if (key === "Tab") this.keepTabInside(event);
    else if (key === "Escape") {
      event.preventDefault();
      // It is pressed by habit, so it keeps the words.
      this.decide("put aside");
    } else if (key === "Enter" && (isInTitle || ctrlKey || metaKey)) {
      event.preventDefault();
      // The Enter that picked may still be down.
      if (!event.repeat) this.send();
    }
  }

  private keepTabInside(event: KeyboardEvent): void {
    const ends = [this.fields.title, this.sendButton];
    const [from, to] = event.shiftKey ? ends : ends.reverse();
    if (event.composedPath()[0] !== from) return;
    event.preventDefault();
    to?.focus();
  }

  private takeFrom(event: Event, files: File[]): void {
    if (!files.length) return;
    event.preventDefault();
    this.addFiles(files);
  }

  private addFiles(files: File[]): void {
    this.reading = this.reading.then(async () => {
      this.say((await takeFiles(files, this.draft.files)).join("\n"));
      this.draftChanged();
    });
  }

  private send(): void {
    const problem = this.fields.check();
    if (problem) return this.say(problem);
    // Not `disabled`, which would drop the keyboard's focus.
    this.sendButton.setAttribute("aria-disabled", "true");
    void this.reading.finally(() => this.decide("send"));
  }
}
