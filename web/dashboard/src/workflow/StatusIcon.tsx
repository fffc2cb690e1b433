import type { Status } from "@loopback/api";
import type { ReactNode } from "react";

const RING = <circle cx="8" cy="8" r="6.25" strokeWidth="1.75" />;
const TICK = "m5.25 8.25 1.9 1.9 3.6-4";

/** Each status has a shape of its own, so that colour is never the only sign. */
const SHAPES: Record<Status, ReactNode> = {
  open: <g className="stroke-open">{RING}</g>,
  triaged: (
    <g className="stroke-triaged">
      {RING}
      <circle cx="8" cy="8" r="1.5" className="fill-triaged" />
    </g>
  ),
  in_progress: (
    <g className="stroke-in-progress">
      {RING}
      <path d="M8 4.25a3.75 3.75 0 0 1 0 7.5z" className="fill-in-progress stroke-none" />
    </g>
  ),
  fixed: (
    <>
      <circle cx="8" cy="8" r="7.1" className="fill-fixed" />
      <path d="M5 8h6M8.5 5.5 11 8l-2.5 2.5" className="stroke-fixed-foreground" />
    </>
  ),
  verified: (
    <>
      <circle cx="8" cy="8" r="7.1" className="fill-verified" />
      <path d={TICK} className="stroke-verified-foreground" />
    </>
  ),
  wontfix: (
    <>
      <circle cx="8" cy="8" r="7.1" className="fill-wontfix" />
      <path d="m5.75 5.75 4.5 4.5m0-4.5-4.5 4.5" className="stroke-wontfix-foreground" />
    </>
  ),
};

export function StatusIcon({ status }: { status: Status }) {
  return (
    <svg
      viewBox="0 0 16 16"
      fill="none"
      strokeWidth="1.5"
      strokeLinecap="round"
      strokeLinejoin="round"
      className="size-4 shrink-0"
      aria-hidden
    >
      {SHAPES[status]}
    </svg>
  );
}
