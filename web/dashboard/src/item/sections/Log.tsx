import type { ReactNode } from "react";

/** Captured lines in the order that they happened. It takes the focus so a keyboard can scroll it. */
export function Log({ children }: { children: ReactNode }) {
  return (
    <ol
      tabIndex={0}
      className="max-h-96 divide-y overflow-y-auto panel font-mono text-xs/5 *:px-3.5 *:py-1.5"
    >
      {children}
    </ol>
  );
}
