import { formatClock } from "../../text/format.ts";
import type { Visit } from "../captured.ts";
import { Log } from "./Log.tsx";
import { Section } from "./Section.tsx";

export function Journey({ visits }: { visits: Visit[] }) {
  if (visits.length === 0) return null;
  return (
    <Section title="Journey">
      <Log>
        {visits.map(({ route, at }, index) => (
          <li key={index} className="flex justify-between gap-3">
            <span className="flex-1">{route}</span>
            {at && <span className="max-w-1/2 text-muted-foreground">{formatClock(at)}</span>}
          </li>
        ))}
      </Log>
    </Section>
  );
}
