import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  detail: string;
  /** The way onward. */
  children?: ReactNode;
}

/** Stands where content would be, and says why there is none. */
export function Placeholder({ icon: Icon, title, detail, children }: Props) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-6 py-24 text-center">
      <span className="mb-4 panel p-3 text-muted-foreground">
        <Icon className="size-5" />
      </span>
      <h2 className="text-base font-medium">{title}</h2>
      <p className="mt-1 mb-5 whitespace-pre-line text-muted-foreground">{detail}</p>
      {children}
    </div>
  );
}
