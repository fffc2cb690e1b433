import { useMay } from "../hub/access.ts";
import { Button } from "../ui/Button.tsx";
import { listFilter } from "./filters.ts";
import { useChangeRows } from "./useChangeRows.ts";

/** Tab passes over these buttons: the keyboard has `a` and `d`. */
export function RowDecision({ id }: { id: string }) {
  const change = useChangeRows(listFilter({ awaiting: true }));
  if (!useMay("admin")) return null;
  return (
    <div className="relative flex shrink-0 gap-1">
      <Button
        variant="quiet"
        tabIndex={-1}
        onClick={() => void change([id], { status: "wontfix" })}
      >
        Dismiss
      </Button>
      <Button
        tabIndex={-1}
        className="text-foreground"
        onClick={() => void change([id], { accept: true })}
      >
        Accept
      </Button>
    </div>
  );
}
