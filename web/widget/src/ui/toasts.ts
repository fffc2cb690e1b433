import { contained } from "../contain.ts";
import { type Child, el } from "./dom.ts";

const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

/** Short notices in the corner, which screen readers announce too. */
export class Toasts {
  readonly element = el("div", { class: "toasts", role: "status", "aria-atomic": "false" });

  /** A notice replaces any earlier one on the same subject. */
  show(subject: string, ...content: Child[]): void {
    const shown = [...this.element.children] as HTMLElement[];
    const outdated = shown.find((toast) => toast.dataset.subject === subject);
    (outdated ?? shown.at(-MOST_SHOWN))?.remove();

    const toast = el("div", { class: "toast sheet", "data-subject": subject }, ...content);
    this.element.append(toast);
    setTimeout(
      contained(() => toast.remove()),
      SHOWN_MS,
    );
  }
}
