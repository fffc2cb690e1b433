import { contained } from "../contain.ts";
import type { Scope } from "./exchange.ts";
import { patch } from "./patch.ts";

const LEVELS = ["debug", "log", "info", "warn", "error"] as const;

export type LineListener = (level: (typeof LEVELS)[number], args: unknown[]) => void;

export function instrumentConsole(scope: Scope, listener: LineListener): void {
  const notify = contained(listener);
  // Reading a logged value can run the app's code, which may log in turn.
  let isNotifying = false;

  for (const level of LEVELS) {
    patch(scope.console, level, (proceed, args) => {
      if (!isNotifying) {
        isNotifying = true;
        notify(level, args);
        isNotifying = false;
      }
      proceed();
    });
  }
}
