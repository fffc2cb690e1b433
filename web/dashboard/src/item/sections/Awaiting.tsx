import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  title: string;
  icon: LucideIcon;
  /** Why it waits. */
  reason: string;
  className?: string;
  children: ReactNode;
}

/** Holds what agents do not see until a person accepts it. */
export function Awaiting({
  title,
  icon: Icon,
  reason,
  className = "mt-4 space-y-4",
  children,
}: Props) {
  return (
    <section
      aria-label={title}
      className={clsx("rounded-lg border border-ring/25 bg-ring/5 p-4", className)}
    >
      <div>
        <h2 className="flex items-center gap-2 font-medium">
          <Icon className="text-ring" /> {title}
        </h2>
        <p className="mt-1 text-muted-foreground">{reason}</p>
      </div>
      {children}
    </section>
  );
}
