import { contained, listen } from "../contain.ts";
import { patch } from "./patch.ts";

const listeners: (() => void)[] = [];

/** Calls the listener after each navigation that stays within this document. */
export function instrumentHistory(listener: () => void): void {
  if (listeners.push(contained(listener)) > 1) return;
  const notify = () => listeners.forEach((each) => each());

  for (const method of ["pushState", "replaceState"] as const) {
    patch(history, method, (proceed) => {
      proceed();
      notify();
    });
  }
  // It fires for a change of hash too.
  listen(window, "popstate", notify);
}
