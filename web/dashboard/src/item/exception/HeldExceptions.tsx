import type { Item, JoinedException } from "@loopback/api";
import { useQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useMay } from "../../hub/access.ts";
import { heldExceptionsQuery } from "../../hub/queries.ts";
import { useDecideException } from "../../hub/writes.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Awaiting } from "../sections/Awaiting.tsx";
import { JoinGrounds } from "./JoinGrounds.tsx";
import { Stack } from "./Stack.tsx";

/** Untrusted exceptions that fit the item's failed requests. */
export function HeldExceptions({ item }: { item: Item }) {
  const { data: held = [], error } = useQuery(heldExceptionsQuery(item.id));
  return (
    <Awaiting
      title="Exceptions awaiting acceptance"
      icon={Inbox}
      reason="This may explain the failure, but its sender is not trusted. Agents see it only once you accept it."
    >
      {held.map((join) => (
        <Held key={join.id} item={item} join={join} />
      ))}
      <Failure what="They did not load." error={error} />
    </Awaiting>
  );
}

function Held({ item, join }: { item: Item; join: JoinedException }) {
  const decide = useDecideException(item.id, join.id);
  const mayDecide = useMay("admin");
  return (
    <div className="space-y-2.5 border-t border-ring/15 pt-4">
      <JoinGrounds join={join} />
      <Stack project={item.project} exception={join.exception} />
      {mayDecide && (
        <div className="flex flex-wrap gap-2">
          <Button disabled={decide.isPending} onClick={() => decide.mutate("accept")}>
            Accept exception
          </Button>
          <Button
            variant="quiet"
            disabled={decide.isPending}
            onClick={() => decide.mutate("dismiss")}
          >
            Dismiss exception
          </Button>
        </div>
      )}
      <Failure what="Nothing was changed." error={decide.error} />
    </div>
  );
}
