import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";

interface Props<Value extends string> {
  label: string;
  value: Value | undefined;
  options: Record<Value, string>;
  /** The option that clears a choice. While nothing is chosen, the label shows instead. */
  unset?: string;
  icon?: ReactNode;
  className?: string;
  onChange: (value: Value | undefined) => void;
}

/** The browser's own control, which brings its keyboard handling and a phone's picker. */
export function Select<Value extends string>(props: Props<Value>) {
  const { label, value, options, unset, icon, className, onChange } = props;
  return (
    <div className={clsx("relative flex min-w-0 items-center", className)}>
      {icon && <span className="pointer-events-none absolute left-2.5">{icon}</span>}
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={(event) => onChange((event.target.value as Value) || undefined)}
        className={clsx(
          "field control-height cursor-pointer appearance-none truncate pr-7 hover:bg-accent",
          value ? "font-medium" : "text-muted-foreground",
          icon && "pl-8.5",
        )}
      >
        {unset && <option value="">{value ? unset : label}</option>}
        {Object.entries<string>(options).map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-2 text-muted-foreground" />
    </div>
  );
}
