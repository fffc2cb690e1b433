import { contained, listen } from "../contain.ts";
import { patch } from "./patch.ts";

type Cause = "pushState" | "replaceState" | "popstate";

const listeners: ((cause: Cause) => void)[] = [];

/** Calls the listener after each navigation that stays within this document. */
export function instrumentHistory(listener: (cause: Cause) => void): void {
  if (listeners.push(contained(listener)) > 1) return;
  const notify = (cause: Cause) => listeners.forEach((each) => each(cause));

  for (const method of ["pushState", "replaceState"] as const) {
    patch(history, method, (proceed) => {
      proceed();
      notify(method);
    });
  }
  // It fires for a change of hash too.
  listen(window, "popstate", () => notify("popstate"));
}
