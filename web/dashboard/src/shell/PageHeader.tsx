import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

interface Props {
  /** Where the way back leads, for a page beneath the queue. */
  queueUrl?: string;
  children: ReactNode;
}

export function PageHeader({ queueUrl, children }: Props) {
  return (
    <div className="flex h-12 items-center gap-2 border-b px-4 md:px-6">
      {queueUrl && (
        <>
          <Link
            href={queueUrl}
            className="-mx-2 flex control-height shrink-0 items-center rounded-md px-2 font-medium hover:bg-accent"
          >
            Queue
          </Link>
          <ChevronRight className="text-muted-foreground" />
        </>
      )}
      {children}
    </div>
  );
}
