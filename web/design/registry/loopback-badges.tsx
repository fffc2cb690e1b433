import type { ComponentProps } from "react";

const STATUSES = {
  open: "Open",
  triaged: "Triaged",
  in_progress: "In progress",
  fixed: "Fixed",
  verified: "Verified",
  wontfix: "Won’t fix",
};

const SEVERITIES = { p0: "Critical", p1: "High", p2: "Normal", p3: "Low" };

export type Status = keyof typeof STATUSES;
export type Severity = keyof typeof SEVERITIES;

type SpanProps = ComponentProps<"span">;

export function StatusBadge({ status, children, ...props }: SpanProps & { status: Status }) {
  return (
    <Badge data-status={status} {...props}>
      {children ?? STATUSES[status]}
    </Badge>
  );
}

export function SeverityBadge({
  severity,
  children,
  ...props
}: SpanProps & { severity: Severity }) {
  return (
    <Badge data-severity={severity} title={SEVERITIES[severity]} {...props}>
      {children ?? severity.toUpperCase()}
    </Badge>
  );
}

function Badge({ className, ...props }: SpanProps) {
  return <span className={className ? `lb-badge ${className}` : "lb-badge"} {...props} />;
}
