// Everything that the dashboard changes on the hub.
import type { Item, Status } from "@loopback/api";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { itemQuery, statsQuery } from "./queries.ts";
import { post } from "./request.ts";

export function useAddComment(id: string, onSaved?: () => void) {
  return useItemWrite<{ body: string }>(`/queue/${encodeURIComponent(id)}/comment`, onSaved);
}

export function useSetStatus(id: string, onSaved?: () => void) {
  return useItemWrite<{ status: Status; note?: string }>(
    `/queue/${encodeURIComponent(id)}/status`,
    onSaved,
  );
}

export function useAccept(id: string) {
  return useItemWrite<{ allow_origin: boolean }>(`/feedback/${encodeURIComponent(id)}/accept`);
}

/** `onSaved` runs even if the reader has left the page, so a sent draft never comes back. */
function useItemWrite<Body extends object>(path: string, onSaved?: () => void) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body: Body) => post<{ item: Item }>(path, body),
    onSuccess: ({ item }) => {
      onSaved?.();
      client.setQueryData(itemQuery(item.id).queryKey, item);
      void client.invalidateQueries({ queryKey: ["list"] });
      void client.invalidateQueries(statsQuery);
    },
  });
}
