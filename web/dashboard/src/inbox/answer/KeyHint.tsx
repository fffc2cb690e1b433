import { capsOf } from "../../commands/keys.ts";

/** The keys that press the button that this is in. */
export function KeyHint({ chord }: { chord: string }) {
  return (
    <kbd aria-hidden className="ml-1 shrink-0 font-sans text-xs font-normal touch:hidden">
      {capsOf(chord).join(" ").replace("Enter", "↵")}
    </kbd>
  );
}
