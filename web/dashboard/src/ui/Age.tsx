import { useSyncExternalStore } from "react";
import { formatAge } from "../text/format.ts";

const TICK_MS = 20_000;
// `toLocaleString` would make one for every row.
const IN_FULL = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const listeners = new Set<() => void>();

// One timer serves every age on the page.
setInterval(() => listeners.forEach((listener) => listener()), TICK_MS);

function onTick(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

interface Props {
  time: string;
  /** "5m ago" and "just now", in place of "5m" and "now". */
  phrase?: boolean;
  className?: string;
}

export function Age({ time, phrase, className }: Props) {
  const date = new Date(time);
  const age = useSyncExternalStore(onTick, () => formatAge(Date.now() - date.getTime()));
  const asPhrase = age === "now" ? "just now" : `${age} ago`;
  return (
    <time
      dateTime={time}
      title={Number.isNaN(date.getTime()) ? time : IN_FULL.format(date)}
      className={className}
    >
      {phrase ? asPhrase : age}
    </time>
  );
}
