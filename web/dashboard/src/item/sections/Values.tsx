import { formatValue } from "../../text/format.ts";
import { CodeBlock } from "../../ui/CodeBlock.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Fact, Facts } from "./Facts.tsx";
import { Section } from "./Section.tsx";

/** Longer text scrolls in a block, so that it does not bury the trail. */
const LONGEST_PROSE = 1000;
const LONGEST_LINE = 60;

/** Named values of any shape: text as text, and the rest as JSON. */
export function Values({ title, entries }: { title: string; entries: [string, unknown][] }) {
  if (entries.length === 0) return null;
  return (
    <Section title={title}>
      <Facts>
        {entries.map(([name, value]) => (
          <Fact key={name} name={name}>
            {typeof value === "string" && value.length <= LONGEST_PROSE ? (
              <Prose text={value} className="font-mono text-xs/5" />
            ) : (
              <CodeBlock text={compactly(value)} />
            )}
          </Fact>
        ))}
      </Facts>
    </Section>
  );
}

function compactly(value: unknown): string {
  const line = JSON.stringify(value, null, 1).replace(/\n */g, " ");
  return line.length <= LONGEST_LINE ? line : formatValue(value);
}
