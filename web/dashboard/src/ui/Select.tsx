import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";

interface Props<Value extends string> {
  label: string;
  value: Value;
  options: Record<Value, string>;
  className?: string;
  onChange: (value: Value) => void;
}

/** The browser's own control, which brings its keyboard handling and a phone's picker. */
export function Select<Value extends string>(props: Props<Value>) {
  const { label, value, options, className, onChange } = props;
  return (
    <div className={clsx("relative flex min-w-0 items-center", className)}>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        className="field control-height cursor-pointer appearance-none truncate pr-7 font-medium hover:bg-accent"
      >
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
