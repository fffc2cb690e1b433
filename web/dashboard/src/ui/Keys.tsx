import { Fragment } from "react";
import { capsOf } from "../commands/keys.ts";

/** A command's key or sequence ("mod+k", "g i"), drawn as key caps. */
export function Keys({ keys }: { keys: string }) {
  return (
    <span className="inline-flex shrink-0 items-center gap-1 text-xs font-normal whitespace-nowrap text-muted-foreground">
      {keys.split(" ").map((chord, step) => (
        <Fragment key={step}>
          {step > 0 && "then"}
          {capsOf(chord).map((cap) => (
            <kbd key={cap} className="lb-kbd">
              {cap}
            </kbd>
          ))}
        </Fragment>
      ))}
    </span>
  );
}

/** Beside a control, for those who have a keyboard. */
export function KeysBeside({ keys }: { keys: string }) {
  return (
    <span aria-hidden className="flex touch:hidden">
      <Keys keys={keys} />
    </span>
  );
}
