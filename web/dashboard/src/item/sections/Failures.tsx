import { formatBody, formatValue } from "../../text/format.ts";
import { CodeBlock } from "../../ui/CodeBlock.tsx";
import type { FailedResponse } from "../captured.ts";
import { Section } from "./Section.tsx";

export function Failures({ responses }: { responses: FailedResponse[] }) {
  if (responses.length === 0) return null;
  return (
    <Section title="What failed">
      {responses.map(({ status, method, url, body }, index) => (
        <div key={index} className="overflow-hidden panel border-destructive/25">
          <p className="flex gap-3 bg-destructive/5 px-3.5 py-2 font-mono text-xs/5">
            <strong className="shrink-0 text-destructive">{status || "No response"}</strong>{" "}
            <span>
              {method} {url}
            </span>
          </p>
          {body != null && body !== "" && (
            <CodeBlock
              text={formatBody(formatValue(body))}
              className="border-t border-destructive/15 px-3.5 py-3"
            />
          )}
        </div>
      ))}
    </Section>
  );
}
