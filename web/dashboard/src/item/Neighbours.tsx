import { useQueryClient } from "@tanstack/react-query";
import { ChevronDown, ChevronUp } from "lucide-react";
import { useEffect } from "react";
import { useLocation } from "wouter";
import { useCommands } from "../commands/useCommands.ts";
import { itemQuery } from "../hub/queries.ts";
import { lastQueueUrl } from "../queue/lastQueueUrl.ts";
import { neighboursOf } from "../queue/neighbours.ts";
import { Button } from "../ui/Button.tsx";
import { itemUrl } from "./url.ts";

/** The ways on from an item: along the queue as the reader left it, or back to it. */
export function Neighbours({ id }: { id: string }) {
  const [, navigate] = useLocation();
  const client = useQueryClient();
  const { previous, next } = neighboursOf(id);
  const ways = [
    { to: previous, title: "Previous item", key: "k", Icon: ChevronUp },
    { to: next, title: "Next item", key: "j", Icon: ChevronDown },
  ].map((way) => ({ ...way, run: () => navigate(itemUrl(way.to ?? id)) }));

  useEffect(() => {
    if (next) void client.prefetchQuery(itemQuery(next));
  }, [client, next]);

  useCommands([
    ...ways.map(({ to, title, key, run }) => ({
      id: `item.${key}`,
      title,
      group: "Item",
      keys: [key],
      enabled: !!to,
      run,
    })),
    {
      id: "item.back",
      title: "Back to the queue",
      group: "Item",
      keys: ["Escape"],
      run: () => navigate(lastQueueUrl()),
    },
  ]);

  if (!previous && !next) return null;
  return ways.map(({ to, title, key, Icon, run }) => (
    <Button
      key={key}
      variant="quiet"
      aria-label={title}
      title={`${title} (${key.toUpperCase()})`}
      disabled={!to}
      onClick={run}
    >
      <Icon />
    </Button>
  ));
}
