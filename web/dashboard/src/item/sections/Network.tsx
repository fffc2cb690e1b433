import type { NetworkEntry } from "@loopback/api";
import { clsx } from "clsx";
import { Log } from "./Log.tsx";
import { Section } from "./Section.tsx";

export function Network({ requests }: { requests: NetworkEntry[] }) {
  if (requests.length === 0) return null;
  return (
    <Section title="Network">
      <Log>
        {requests.map(({ status, method, url, ms }, index) => (
          <li key={index} className={clsx("flex gap-3", isFailure(status) && "text-destructive")}>
            <span className="min-w-[3ch] shrink-0">{status || "–"}</span>{" "}
            <span className="flex-1">
              {method} {url}
            </span>{" "}
            {ms !== undefined && (
              <span className="shrink-0 text-muted-foreground">{Math.round(ms)} ms</span>
            )}
          </li>
        ))}
      </Log>
    </Section>
  );
}

function isFailure(status: number | undefined): boolean {
  return status !== undefined && (status === 0 || status >= 400);
}
