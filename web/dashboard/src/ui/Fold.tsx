import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Props {
  summary: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Detail that waits behind one quiet line. */
export function Fold({ summary, className, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)} className={className}>
      <summary className="flex min-h-6 w-fit cursor-pointer list-none items-center gap-1 rounded pr-1 text-xs text-muted-foreground hover:text-foreground touch:min-h-11">
        <ChevronRight className={clsx(isOpen && "rotate-90")} />
        {summary}
      </summary>
      <div className="pt-1">{children}</div>
    </details>
  );
}
