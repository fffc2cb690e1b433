// What the inbox reads. `Inbox` fetches it all again after each change.
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Ask } from "./ask.ts";
import { useInbox } from "./context.ts";

export const CHECKPOINT_KEY = ["checkpoint"];
export const askKey = (id: string | undefined) => ["ask", id];

/** All of them, so that no new one goes unnoticed. */
export function usePending() {
  const { client } = useInbox();
  return useQuery({ queryKey: ["pending"], queryFn: () => client.list("pending", Infinity) });
}

export function useHistory() {
  const { client } = useInbox();
  const [pages, setPages] = useState(1);
  const { data } = useQuery({
    queryKey: ["history", pages],
    queryFn: () => client.list("ended", pages),
    placeholderData: keepPreviousData,
  });
  return { items: data?.items ?? [], more: data?.has_more ? () => setPages(pages + 1) : undefined };
}

/** Shows the listed copy at once, then fetches: a draft changes with no word to other places. */
export function useAsk(id: string | undefined, listed: Ask[]) {
  const { client } = useInbox();
  return useQuery({
    queryKey: askKey(id),
    queryFn: () => client.ask(id!),
    enabled: id !== undefined,
    initialData: () => listed.find((ask) => ask.id === id),
    staleTime: 0,
    gcTime: 0,
  });
}

export function useCheckpoint() {
  const { client } = useInbox();
  return useQuery({ queryKey: CHECKPOINT_KEY, queryFn: client.checkpoint });
}
