// Everything that the dashboard changes on the hub.
import type { HeldMessage, Item, Status } from "@loopback/api";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { itemQuery, statsQuery } from "./queries.ts";
import { post, remove } from "./request.ts";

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
  return useItemWrite<{ allow_origin?: boolean; messages: number[] }>(
    `/feedback/${encodeURIComponent(id)}/accept`,
  );
}

export function useDismissMessage({ item_id, id }: HeldMessage) {
  return useItemChange<void>(() =>
    remove(`/feedback/${encodeURIComponent(item_id)}/messages/${id}`),
  );
}

function useItemWrite<Body extends object>(path: string, onSaved?: () => void) {
  return useItemChange<Body>((body) => post(path, body), onSaved);
}

/** `onSaved` runs even if the reader has left the page, so a sent draft never comes back. */
function useItemChange<Input>(
  send: (input: Input) => Promise<{ item: Item }>,
  onSaved?: () => void,
) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess: ({ item }) => {
      onSaved?.();
      client.setQueryData(itemQuery(item.id).queryKey, item);
      void client.invalidateQueries({ queryKey: ["list"] });
      void client.invalidateQueries({ queryKey: ["held"] });
      void client.invalidateQueries(statsQuery);
    },
  });
}
