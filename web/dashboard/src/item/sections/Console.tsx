import { clsx } from "clsx";
import { Log } from "./Log.tsx";
import { Section } from "./Section.tsx";

const ERROR_LINE = /^\W*(error|uncaught|unhandled)/i;

export function Console({ lines }: { lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <Section title="Console">
      <Log>
        {lines.map((line, index) => (
          <li
            key={index}
            className={clsx("whitespace-pre-wrap", ERROR_LINE.test(line) && "text-destructive")}
          >
            {line}
          </li>
        ))}
      </Log>
    </Section>
  );
}
