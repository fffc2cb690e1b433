import type { Item, Progress } from "@loopback/api";
import { progressInWords } from "@loopback/api/progress";
import { Square } from "lucide-react";
import { Button } from "../ui/Button.tsx";
import { StatusIcon } from "../workflow/StatusIcon.tsx";
import { useStop } from "../workflow/useStop.ts";

/** What `loopback work` is doing with the item now, and the way to end that. */
export function Work({ item, progress }: { item: Item; progress: Progress }) {
  const stop = useStop(item.id, "Item");
  return (
    <section
      aria-label="Work in progress"
      className="mt-4 grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 rounded-lg border border-in-progress/40 bg-in-progress/5 p-4"
    >
      <p className="flex items-center gap-2 font-medium tabular-nums max-sm:col-span-2">
        <StatusIcon status="in_progress" />
        <span aria-live="polite">{progressInWords(progress)}</span>
      </p>
      <p className="row-start-2 text-muted-foreground">
        Stopping opens the item again, and keeps the attempt on a branch.
      </p>
      <Button
        disabled={!stop.enabled}
        onClick={stop.run}
        className="col-start-2 row-start-2 sm:row-[1/3]"
      >
        <Square className="size-3! fill-current" />
        Stop
      </Button>
    </section>
  );
}
