import { Inbox } from "lucide-react";
import { Link } from "wouter";
import { queueUrl } from "./filters.ts";

/** It sits in the page's header, so that the rows do not move when the first report arrives. */
export function AwaitingPointer({ count, project }: { count?: number; project?: string }) {
  if (!count) return null;
  return (
    <Link
      href={queueUrl({ awaiting: true, project })}
      className="-mr-2 ml-auto flex control-height shrink-0 items-center gap-2 rounded-md px-2 font-medium hover:bg-accent"
    >
      <Inbox className="text-ring" />
      {count.toLocaleString()} awaiting acceptance
    </Link>
  );
}

export function AwaitingExplanation() {
  return (
    <p className="text-muted-foreground">
      Any web page can send a report, so those from an unfamiliar place wait here. Agents pass over
      them until you accept them.
    </p>
  );
}
