import { contained } from "../contain.ts";
import { el } from "../ui/dom.ts";

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;

/** Shows a short notice in the corner. It replaces any earlier one on the same subject. */
export function showToast(toasts: HTMLElement, subject: string, content: Node | string): void {
  dismissToast(toasts, subject);
  [...toasts.children].at(-MOST_SHOWN)?.remove();
  const toast = el("div", { class: "toast sheet", "data-subject": subject }, content);
  toasts.append(toast);
  setTimeout(
    contained(() => toast.remove()),
    SHOWN_MS,
  );
}

export function dismissToast(toasts: HTMLElement, subject: string): void {
  toasts.querySelector(`[data-subject="${CSS.escape(subject)}"]`)?.remove();
}
