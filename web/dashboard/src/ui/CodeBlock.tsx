import { clsx } from "clsx";

/** Captured text. It takes the focus so that a keyboard can scroll it. */
export function CodeBlock({ text, className }: { text: string; className?: string }) {
  return (
    <pre
      tabIndex={0}
      className={clsx(
        "max-h-80 overflow-y-auto text-xs/5 whitespace-pre-wrap -outline-offset-2",
        className,
      )}
    >
      {text}
    </pre>
  );
}
