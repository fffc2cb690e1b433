import type { ItemType, Report, Severity } from "@loopback/api";
import type { Evidence } from "../capture/recorder.ts";
import { el } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

export type Words = Pick<Report, "title" | "body" | "type" | "severity">;

const SHORTEST_TITLE = 3;
const TYPES: Record<ItemType, string> = {
  ui: "Interface",
  backend: "Backend",
  usage: "AI or usage",
  ux: "Experience",
};
const SEVERITIES: Record<Severity, string> = {
  p0: "P0 · Critical",
  p1: "P1 · High",
  p2: "P2 · Normal",
  p3: "P3 · Low",
};

/** What the person fills in. */
export class Fields {
  private readonly title = el("input", {
    id: "title",
    placeholder: "What is wrong?",
    required: "",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  private readonly details = el("textarea", {
    id: "details",
    placeholder: "What did you expect? (optional)",
    maxlength: "10000",
    rows: "2",
  });
  private readonly type = select("type", TYPES);
  private readonly severity = select("severity", SEVERITIES);

  readonly elements = [
    labelled("Title", this.title),
    labelled("Details", this.details),
    el("div", { class: "row" }, labelled("Type", this.type), labelled("Severity", this.severity)),
  ];

  constructor() {
    this.clear();
  }

  begin(evidence: Evidence): void {
    this.type.value = guessType(evidence);
    this.title.focus({ preventScroll: true });
  }

  /** Gives nothing, and points at the title, if that is too short. */
  read(): Words | undefined {
    const title = this.title.value.trim();
    const isTooShort = [...title].length < SHORTEST_TITLE;
    this.title.setAttribute("aria-invalid", String(isTooShort));
    if (isTooShort) return void this.title.focus();
    return {
      title,
      body: this.details.value.trim(),
      type: this.type.value as ItemType,
      severity: this.severity.value as Severity,
    };
  }

  clear(): void {
    this.title.value = this.details.value = "";
    this.title.setAttribute("aria-invalid", "false");
    this.severity.value = "p2";
  }
}

function guessType({ extra }: Evidence): ItemType {
  if (extra.context) return "usage";
  return extra.failed_responses.length ? "backend" : "ui";
}

function select(id: string, labels: Record<string, string>): HTMLSelectElement {
  const options = Object.entries(labels).map(([value, label]) => el("option", { value }, label));
  return el("select", { id }, ...options);
}

function labelled(label: string, control: HTMLElement): HTMLElement {
  const arrow = control.localName === "select" && icon("chevron");
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control, arrow);
}
