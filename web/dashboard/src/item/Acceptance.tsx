import type { Item } from "@loopback/api";
import { Inbox } from "lucide-react";
import { useState } from "react";
import { useCommands } from "../commands/useCommands.ts";
import { useGrant, useMay } from "../hub/access.ts";
import { useAccept, useSetStatus } from "../hub/writes.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Awaiting } from "./sections/Awaiting.tsx";

/** The decision that an untrusted report waits for. */
export function Acceptance({ item }: { item: Item }) {
  const [allowOrigin, setAllowOrigin] = useState(false);
  const accept = useAccept(item.id);
  const dismiss = useSetStatus(item.id);
  const isBusy = accept.isPending || dismiss.isPending;
  const { origin } = item;
  const mayAccept = useMay("admin");
  const mayAllowOrigin = !useGrant().projects && mayAccept;
  const onAccept = () => accept.mutate({ allow_origin: allowOrigin, messages: [] });
  const onDismiss = () =>
    dismiss.mutate({ status: "wontfix", note: "Dismissed without accepting." });

  const shared = { group: "Item", enabled: mayAccept && !isBusy };
  useCommands([
    { ...shared, id: "item.accept", title: "Accept the report", keys: ["a"], run: onAccept },
    { ...shared, id: "item.dismiss", title: "Dismiss the report", keys: ["d"], run: onDismiss },
  ]);

  const sender = origin ?? "a place that the hub does not know";
  const reader = mayAccept ? "you have" : "an admin has";
  return (
    <Awaiting
      title="Awaiting acceptance"
      icon={Inbox}
      reason={`This report came from ${sender}. Agents act on what a report says, so they pass over this one until ${reader} read and accepted it.`}
      className="mt-6 space-y-3"
    >
      {origin && mayAllowOrigin && (
        <label className="flex w-fit cursor-pointer items-center gap-2 touch:min-h-11">
          <input
            type="checkbox"
            checked={allowOrigin}
            onChange={(event) => setAllowOrigin(event.target.checked)}
            className="size-4 shrink-0 accent-primary"
          />
          Also trust later reports from {origin}
        </label>
      )}
      {mayAccept && (
        <div className="flex gap-2">
          <Button variant="primary" disabled={isBusy} onClick={onAccept}>
            Accept
          </Button>
          <Button disabled={isBusy} onClick={onDismiss}>
            Dismiss
          </Button>
        </div>
      )}
      <Failure what="Not accepted." error={accept.error} />
      <Failure what="Not dismissed." error={dismiss.error} />
    </Awaiting>
  );
}
