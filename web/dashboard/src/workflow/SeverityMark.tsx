import type { Severity } from "@loopback/api";
import { clsx } from "clsx";
import { SEVERITY_LABELS } from "./vocabulary.ts";

const COLOURS: Record<Severity, string> = {
  p0: "border-p0/30 text-p0",
  p1: "border-p1/30 text-p1",
  p2: "text-p2",
  p3: "border-dashed text-p3",
};

export function SeverityMark({ severity }: { severity: Severity }) {
  return (
    <span
      title={SEVERITY_LABELS[severity]}
      className={clsx(
        "inline-block w-7 shrink-0 rounded border bg-card text-center text-[0.6875rem]/4.5 font-semibold",
        COLOURS[severity],
      )}
    >
      {severity.toUpperCase()}
    </span>
  );
}
