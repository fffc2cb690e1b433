import { listen } from "../contain.ts";

/** Hears uncaught errors and unhandled rejections, leaving the app's own handlers in place. */
export function instrumentErrors(listener: (kind: string, thrown: unknown) => void): void {
  listen<ErrorEvent>(window, "error", ({ error, message, filename, lineno }) => {
    // A script from another origin gives a message and no error.
    listener("Uncaught", error ?? (filename ? `${message} (${filename}:${lineno})` : message));
  });
  listen<PromiseRejectionEvent>(window, "unhandledrejection", ({ reason }) => {
    listener("Unhandled rejection:", reason);
  });
}
