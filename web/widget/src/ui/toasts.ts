import { contained } from "../contain.ts";
import { el } from "./dom.ts";

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;

export interface Toasts {
  element: HTMLElement;
  /** A notice replaces any earlier one on the same subject. */
  show(subject: string, ...content: (Node | string)[]): void;
}

/** Short notices in the corner, which screen readers announce too. */
export function toastStack(): Toasts {
  const element = el("div", { class: "toasts", role: "status", "aria-atomic": "false" });
  return {
    element,
    show(subject, ...content) {
      const shown = [...element.children] as HTMLElement[];
      (shown.find((toast) => toast.dataset.subject === subject) ?? shown.at(-MOST_SHOWN))?.remove();
      const toast = el("div", { class: "toast sheet", "data-subject": subject }, ...content);
      element.append(toast);
      setTimeout(
        contained(() => toast.remove()),
        SHOWN_MS,
      );
    },
  };
}
