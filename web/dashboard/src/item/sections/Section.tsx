import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  /** A control beside the heading. */
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, action, children }: Props) {
  const headingId = useId();
  return (
    <section aria-labelledby={headingId} className="space-y-2.5">
      <div className="flex h-5 items-center justify-between gap-3">
        <h2 id={headingId} className="font-semibold">
          {title}
        </h2>
        {action && <div className="-mr-2 flex">{action}</div>}
      </div>
      {children}
    </section>
  );
}
