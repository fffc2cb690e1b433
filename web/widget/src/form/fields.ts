import type { ItemType, Severity } from "@loopback/api";
import { SEVERITY_LABELS, TYPE_LABELS } from "@loopback/api/labels";
import { listen } from "../contain.ts";
import { MOST_SENTENCES, SENTENCE_LIMIT } from "../evidence/words.ts";
import { button, el } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { stepsIn, type Words } from "./draft.ts";

const SHORTEST_TITLE = 3;

/** What the person fills in: the title, and the rest behind a fold. */
export class Fields {
  readonly title = el("input", {
    id: "title",
    placeholder: "What is wrong?",
    required: "",
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-describedby": "problem",
  });
  private readonly happened = textarea("happened", "What you saw");
  private readonly expected = textarea("expected", "What should have happened");
  private readonly steps = textarea("steps", "One step a line");
  private readonly type = select("type", TYPE_LABELS);
  private readonly severity = select("severity", SEVERITY_LABELS);
  private readonly summary = el("span", { class: "muted" });
  private readonly folded: HTMLElement;
  private readonly foldButton = button(
    { class: "fold", "aria-controls": "folded" },
    () => this.unfold(!!this.folded.hidden),
    icon("fold"),
    el("span", {}, "Details"),
    this.summary,
  );
  readonly elements: HTMLElement[];
  private chosenType?: ItemType;

  /** The `problem` goes under the title, where the eye already is. */
  constructor(words: Words, problem: HTMLElement) {
    for (const name of ["title", "happened", "expected", "steps", "severity"] as const) {
      this[name].value = words[name];
    }
    this.chosenType = words.type;
    listen(this.type, "input", () => (this.chosenType = this.type.value as ItemType));
    this.folded = el(
      "div",
      { id: "folded", class: "stack" },
      labelled("What happened", this.happened),
      labelled("What you expected", this.expected),
      labelled("Steps to reproduce", this.steps),
      el("div", { class: "row" }, labelled("Type", this.type), labelled("Severity", this.severity)),
    );
    this.elements = [labelled("Title", this.title), problem, this.foldButton, this.folded];
    this.unfold(!!(words.happened || words.expected || words.steps));
  }

  get words(): Words {
    return {
      title: this.title.value,
      happened: this.happened.value,
      expected: this.expected.value,
      steps: this.steps.value,
      severity: this.severity.value as Severity,
      type: this.chosenType,
    };
  }

  /** Shows the guess, unless the person has chosen a type. */
  showType(guess: ItemType): void {
    const type = (this.type.value = this.chosenType ?? guess);
    this.summary.textContent = `${TYPE_LABELS[type]} · ${SEVERITY_LABELS[this.words.severity]}`;
  }

  /** Points at the first field that cannot be sent, and says why. */
  check(): string | undefined {
    const steps = stepsIn(this.steps.value);
    if ([...this.title.value.trim()].length < SHORTEST_TITLE) {
      pointAt(this.title);
      return "Give it a title of at least three characters.";
    }
    if (steps.length > MOST_SENTENCES || steps.some((step) => [...step].length > SENTENCE_LIMIT)) {
      this.unfold(true);
      pointAt(this.steps);
      return `Keep to ${MOST_SENTENCES} steps of ${SENTENCE_LIMIT} characters each.`;
    }
    return undefined;
  }

  private unfold(isOpen: boolean): void {
    this.folded.hidden = !isOpen;
    this.summary.hidden = isOpen;
    this.foldButton.setAttribute("aria-expanded", String(isOpen));
  }
}

function pointAt(field: HTMLElement): void {
  field.setAttribute("aria-invalid", "true");
  listen(field, "input", () => field.removeAttribute("aria-invalid"), { once: true });
  field.focus();
}

function textarea(id: string, placeholder: string): HTMLTextAreaElement {
  return el("textarea", { id, placeholder, rows: "2" });
}

function select(id: string, labels: Record<string, string>): HTMLSelectElement {
  const options = Object.entries(labels).map(([value, label]) => el("option", { value }, label));
  return el("select", { id }, ...options);
}

function labelled(text: string, control: HTMLElement): HTMLElement {
  const label = el("label", { for: control.id, class: "caption" }, text);
  return el("div", { class: "entry" }, label, control, control.matches("select") && icon("fold"));
}
