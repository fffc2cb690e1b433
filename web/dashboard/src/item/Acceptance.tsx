import type { Item } from "@loopback/api";
import { Inbox } from "lucide-react";
import { useState } from "react";
import { useAccept, useSetStatus } from "../hub/writes.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";

/** The decision that an untrusted report waits for. */
export function Acceptance({ item }: { item: Item }) {
  const [allowOrigin, setAllowOrigin] = useState(false);
  const accept = useAccept(item.id);
  const dismiss = useSetStatus(item.id);
  const isBusy = accept.isPending || dismiss.isPending;
  const { origin } = item;

  return (
    <section
      aria-label="Awaiting acceptance"
      className="mt-6 space-y-3 rounded-lg border border-ring/25 bg-ring/5 p-4"
    >
      <div>
        <h2 className="flex items-center gap-2 font-medium">
          <Inbox className="text-ring" />
          Awaiting acceptance
        </h2>
        <p className="mt-1 text-muted-foreground">
          This report came from {origin ?? "a place that the hub does not know"}. Agents act on what
          a report says, so they pass over this one until you have read and accepted it.
        </p>
      </div>
      {origin && (
        <label className="flex w-fit cursor-pointer items-center gap-2 pointer-coarse:min-h-11">
          <input
            type="checkbox"
            checked={allowOrigin}
            onChange={(event) => setAllowOrigin(event.target.checked)}
            className="size-4 shrink-0 accent-primary"
          />
          Also trust later reports from {origin}
        </label>
      )}
      <div className="flex gap-2">
        <Button
          variant="primary"
          disabled={isBusy}
          onClick={() => accept.mutate({ allow_origin: allowOrigin, messages: [] })}
        >
          Accept
        </Button>
        <Button
          disabled={isBusy}
          onClick={() =>
            dismiss.mutate({ status: "wontfix", note: "Dismissed without accepting." })
          }
        >
          Dismiss
        </Button>
      </div>
      <Failure what="Not accepted." error={accept.error} />
      <Failure what="Not dismissed." error={dismiss.error} />
    </section>
  );
}
