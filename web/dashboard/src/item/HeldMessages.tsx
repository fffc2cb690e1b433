import type { HeldMessage, MessageKind } from "@loopback/api";
import { useQuery } from "@tanstack/react-query";
import { MessageSquare } from "lucide-react";
import { Link } from "wouter";
import { useMay } from "../hub/access.ts";
import { heldQuery } from "../hub/queries.ts";
import { useAccept, useDismissMessage } from "../hub/writes.ts";
import { Age } from "../ui/Age.tsx";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Prose } from "../ui/Prose.tsx";
import { Awaiting } from "./sections/Awaiting.tsx";
import { itemUrl } from "./url.ts";

const WHAT_THEY_DID: Partial<Record<MessageKind, string>> = {
  reply: "replied",
  reopen: "asks to reopen it",
};

/** What untrusted reporters wrote on their pins: one item's, or a project's with links to the items. */
export function HeldMessages({ item, project }: { item?: string; project?: string }) {
  const { data: messages = [] } = useQuery(heldQuery({ item, project }));
  if (messages.length === 0) return null;
  return (
    <Awaiting
      title="Messages awaiting acceptance"
      icon={MessageSquare}
      reason="Accepting a report does not trust its reporter. Agents see what the reporter adds only once you accept it."
    >
      <ul className="space-y-4">
        {messages.map((message) => (
          <Message key={message.id} message={message} namesItem={!item} />
        ))}
      </ul>
    </Awaiting>
  );
}

function Message({ message, namesItem }: { message: HeldMessage; namesItem: boolean }) {
  const accept = useAccept(message.item_id);
  const dismiss = useDismissMessage(message);
  const mayAccept = useMay("admin");
  const isBusy = accept.isPending || dismiss.isPending;
  return (
    <li className="space-y-2 border-t border-ring/15 pt-4">
      {namesItem && (
        <Link
          href={itemUrl(message.item_id)}
          dir="auto"
          className="inline-flex items-center text-link font-medium touch:min-h-11"
        >
          {message.title}
        </Link>
      )}
      <p className="text-muted-foreground">
        The reporter {WHAT_THEY_DID[message.kind] ?? "added a note"} ·{" "}
        <Age time={message.created_at} phrase />
      </p>
      {message.body && <Prose text={message.body} />}
      {mayAccept && (
        <div className="flex gap-2">
          <Button disabled={isBusy} onClick={() => accept.mutate({ messages: [message.id] })}>
            Accept message
          </Button>
          <Button variant="quiet" disabled={isBusy} onClick={() => dismiss.mutate()}>
            Dismiss message
          </Button>
        </div>
      )}
      <Failure what="Not accepted." error={accept.error} />
      <Failure what="Not dismissed." error={dismiss.error} />
    </li>
  );
}
