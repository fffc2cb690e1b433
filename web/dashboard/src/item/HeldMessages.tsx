import type { HeldMessage, MessageKind } from "@loopback/api";
import { useQuery } from "@tanstack/react-query";
import { MessageSquare } from "lucide-react";
import { Link } from "wouter";
import { heldQuery } from "../hub/queries.ts";
import { useAccept, useDismissMessage } from "../hub/writes.ts";
import { Age } from "../ui/Age.tsx";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Prose } from "../ui/Prose.tsx";

const WHAT_THEY_DID: Partial<Record<MessageKind, string>> = {
  reply: "replied",
  reopen: "asks to reopen it",
};

/** What untrusted reporters wrote on their pins: one item's, or a project's with links to the items. */
export function HeldMessages({ item, project }: { item?: string; project?: string }) {
  const { data: messages = [] } = useQuery(heldQuery({ item, project }));
  if (messages.length === 0) return null;
  return (
    <section
      aria-label="Messages awaiting acceptance"
      className="mt-4 space-y-4 rounded-lg border border-ring/25 bg-ring/5 p-4"
    >
      <div>
        <h2 className="flex items-center gap-2 font-medium">
          <MessageSquare className="text-ring" />
          Messages awaiting acceptance
        </h2>
        <p className="mt-1 text-muted-foreground">
          Accepting a report does not trust its reporter. Agents see what the reporter adds only
          once you accept it.
        </p>
      </div>
      <ul className="space-y-4">
        {messages.map((message) => (
          <Message key={message.id} message={message} namesItem={!item} />
        ))}
      </ul>
    </section>
  );
}

function Message({ message, namesItem }: { message: HeldMessage; namesItem: boolean }) {
  const accept = useAccept(message.item_id);
  const dismiss = useDismissMessage(message);
  const isBusy = accept.isPending || dismiss.isPending;
  return (
    <li className="space-y-2 border-t border-ring/15 pt-4">
      {namesItem && (
        <Link
          href={`/queue/${encodeURIComponent(message.item_id)}`}
          dir="auto"
          className="text-link font-medium"
        >
          {message.title}
        </Link>
      )}
      <p className="text-muted-foreground">
        The reporter {WHAT_THEY_DID[message.kind] ?? "added a note"} ·{" "}
        <Age time={message.created_at} phrase />
      </p>
      {message.body && <Prose text={message.body} />}
      <div className="flex gap-2">
        <Button disabled={isBusy} onClick={() => accept.mutate({ messages: [message.id] })}>
          Accept message
        </Button>
        <Button variant="quiet" disabled={isBusy} onClick={() => dismiss.mutate()}>
          Dismiss message
        </Button>
      </div>
      <Failure what="Not accepted." error={accept.error} />
      <Failure what="Not dismissed." error={dismiss.error} />
    </li>
  );
}
