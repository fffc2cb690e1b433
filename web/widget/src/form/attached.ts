import { listen } from "../contain.ts";
import { counted } from "../text.ts";
import { button, type Child, el, fill } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import type { Draft, Removable } from "./draft.ts";
import { sizeOf } from "./files.ts";
import { picture } from "./picture.ts";
import { failuresText, statusOf, summariesOf, targetOf } from "./parts.ts";

const THUMBNAIL_WIDTH = 128;
const PREVIEW_WIDTH = 480;

/** Shows what will go with the person's words. Each part opens to its content, and can be removed. */
export class Attached {
  private readonly list = el("div", { class: "parts" });
  private readonly preview = el("div", { class: "preview" });
  readonly element = el(
    "div",
    { class: "attached", role: "group", "aria-labelledby": "attached", tabindex: "-1" },
    el("span", { id: "attached", class: "caption" }, "Attached"),
    this.list,
    this.preview,
  );
  isScreenshotDue = false;
  private opened?: Removable;
  private isPressed = false;
  private isStale = false;

  constructor(
    private readonly draft: Draft,
    private readonly onChange: () => void,
  ) {
    listen(this.list, "pointerdown", () => (this.isPressed = true));
    for (const type of ["click", "pointerleave"]) {
      listen(this.list, type, () => {
        this.isPressed = false;
        if (this.isStale) this.render();
      });
    }
  }

  render(): void {
    // A part that arrives in mid-press would replace the button, and the click would be lost.
    this.isStale = this.isPressed;
    if (this.isStale) return;
    const focused = this.list.querySelector<HTMLElement>(":focus")?.dataset.key;
    const summaries = summariesOf(this.draft);
    const chips = summaries.map(({ part, name, label }) =>
      this.part(part, name, `chip is-${part}`, el("span", { class: "one-line" }, label)),
    );
    const failures = this.draft.evidence.extra.failed_responses;
    if (failures.length && failures.every(({ earlier }) => earlier)) {
      const label = el("span", { class: "one-line" }, counted(failures.length, "earlier failure"));
      chips.push(this.part("failures", "failed requests", "chip", label));
    }
    fill(
      this.list,
      this.failures(),
      this.screenshot(),
      el("div", { class: "chips" }, ...chips, ...this.draft.files.map((file) => this.file(file))),
    );
    fill(this.preview, this.contentOf(summaries.find(({ part }) => part === this.opened)?.content));
    if (focused) {
      (this.list.querySelector<HTMLElement>(`[data-key="${focused}"]`) ?? this.element).focus();
    }
  }

  private contentOf(text: string | undefined): Child {
    const { screenshot, evidence } = this.draft;
    if (this.opened === "screenshot") {
      return screenshot && picture(screenshot, "The page as it will be attached", PREVIEW_WIDTH);
    }
    if (this.opened === "failures") text = failuresText(evidence.extra.failed_responses);
    const attributes = { tabindex: "0", role: "group", "aria-label": "Content of the part" };
    return text && el("pre", attributes, text);
  }

  private failures(): Child {
    const failures = this.draft.evidence.extra.failed_responses;
    const last = failures.findLast(({ earlier }) => !earlier);
    if (!last) return undefined;
    return this.part(
      "failures",
      "failed requests",
      "failure",
      el("code", { class: "one-line" }, el("b", {}, statusOf(last)), ` ${targetOf(last)}`),
      last.body && el("code", { class: "failure-body muted" }, last.body),
      failures.length > 1 &&
        el("span", { class: "muted" }, `and ${counted(failures.length - 1, "earlier failure")}`),
    );
  }

  private screenshot(): Child {
    const { screenshot } = this.draft;
    if (!screenshot && !this.isScreenshotDue) return undefined;
    const content = screenshot
      ? picture(screenshot, "Screenshot", THUMBNAIL_WIDTH)
      : el("span", { class: "muted" }, "Screenshot…");
    return this.part("screenshot", "screenshot", "thumbnail", content);
  }

  private part(part: Removable, name: string, className: string, ...content: Child[]): HTMLElement {
    const { draft } = this;
    const isRemoved = draft.removed.includes(part);
    const opener = button(
      { class: "opener", "data-key": `open-${part}`, "aria-expanded": `${this.opened === part}` },
      () => {
        this.opened = this.opened === part ? undefined : part;
        this.render();
      },
      ...content,
    );
    opener.disabled = isRemoved;
    const toggle = this.toggle(part, isRemoved ? "Restore" : "Remove", name, () => {
      draft.removed = isRemoved
        ? draft.removed.filter((each) => each !== part)
        : [...draft.removed, part];
      if (this.opened === part) this.opened = undefined;
    });
    return el(
      "div",
      { class: `part ${className}${isRemoved ? " is-removed" : ""}` },
      opener,
      toggle,
    );
  }

  private file(file: File): HTMLElement {
    const { files } = this.draft;
    return el(
      "div",
      { class: "part chip" },
      el(
        "span",
        { class: "opener" },
        icon("clip"),
        el("span", { class: "one-line" }, file.name),
        el("span", { class: "muted size" }, sizeOf(file)),
      ),
      this.toggle("file", "Remove", file.name, () => files.splice(files.indexOf(file), 1)),
    );
  }

  private toggle(key: string, verb: "Remove" | "Restore", name: string, change: () => void) {
    const label = `${verb} ${name}`;
    return button(
      { class: "toggle", "data-key": key, "aria-label": label, title: label },
      () => {
        change();
        this.onChange();
      },
      icon(verb === "Remove" ? "remove" : "add"),
    );
  }
}
