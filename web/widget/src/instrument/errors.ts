import { listen } from "../contain.ts";
import type { LineListener } from "./console.ts";
import type { Scope } from "./exchange.ts";

/** Hears uncaught errors and unhandled rejections, leaving the app's own handlers in place. */
export function instrumentErrors(scope: Scope, listener: LineListener): void {
  listen<ErrorEvent>(scope, "error", ({ error, message, filename, lineno }) => {
    // A script from another origin gives a message and no error.
    listener("error", [
      "Uncaught",
      error ?? (filename ? `${message} (${filename}:${lineno})` : message),
    ]);
  });
  listen<PromiseRejectionEvent>(scope, "unhandledrejection", ({ reason }) => {
    listener("error", ["Unhandled rejection:", reason]);
  });
}
