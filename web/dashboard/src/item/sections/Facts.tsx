import type { ReactNode } from "react";

export function Facts({ children }: { children: ReactNode }) {
  return (
    <dl className="grid grid-cols-[5rem_minmax(0,1fr)] items-baseline gap-x-3 gap-y-2 panel px-3.5 py-3 md:grid-cols-[8rem_minmax(0,1fr)]">
      {children}
    </dl>
  );
}

/** One name and its value. Without a value it shows nothing. */
export function Fact({ name, children }: { name: string; children: ReactNode }) {
  if (!children) return null;
  return (
    <>
      <dt className="text-muted-foreground">{name}</dt>
      <dd className="[&>code]:text-xs touch:[&>a]:-my-3 touch:[&>a]:inline-flex touch:[&>a]:min-w-11 touch:[&>a]:py-3">
        {children}
      </dd>
    </>
  );
}
