import { contained } from "../contain.ts";
import { patch } from "./patch.ts";

const LEVELS = ["debug", "log", "info", "warn", "error"] as const;

export type ConsoleLevel = (typeof LEVELS)[number];

export function instrumentConsole(listener: (level: ConsoleLevel, args: unknown[]) => void): void {
  const notify = contained(listener);
  // Reading a logged value can run the app's code, which may log in turn.
  let isNotifying = false;

  for (const level of LEVELS) {
    patch(console, level, (proceed, args) => {
      if (!isNotifying) {
        isNotifying = true;
        notify(level, args);
        isNotifying = false;
      }
      proceed();
    });
  }
}
