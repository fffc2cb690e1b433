import type { Row } from "@loopback/api";
import { clsx } from "clsx";
import { Check } from "lucide-react";
import { toggleRow } from "./place.ts";

/** On a touch screen it lies over the thumbnail, and shows only once it is ticked. */
export function RowCheckbox({ row, isSelected }: { row: Row; isSelected: boolean }) {
  return (
    <span className="relative z-1 -mx-3 grid h-full w-10 shrink-0 place-items-center touch:absolute touch:mx-0 touch:w-11 touch:@xl:w-16">
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={`Select ${row.title}`}
        checked={isSelected}
        onChange={({ nativeEvent }) => toggleRow(row.id, (nativeEvent as MouseEvent).shiftKey)}
        className="absolute inset-0 size-full cursor-pointer appearance-none outline-none"
      />
      <span
        className={clsx(
          "grid size-4 place-items-center rounded border touch:h-10 touch:w-full touch:rounded-md",
          isSelected
            ? "border-primary bg-primary text-primary-foreground"
            : "border-input bg-card group-hover:border-muted-foreground touch:invisible",
        )}
      >
        {isSelected && <Check className="size-3 touch:size-4" strokeWidth={3} />}
      </span>
    </span>
  );
}
