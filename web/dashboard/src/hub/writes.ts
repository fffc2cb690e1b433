// Everything that the dashboard changes on the hub.
import type { Attachment, HeldMessage, Item, Status } from "@loopback/api";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { itemQuery, statsQuery } from "./queries.ts";
import { itemPath, patch, post, remove, request } from "./request.ts";

/** Sent again with the same `key`, a comment is added once. */
export function useAddComment(id: string, onSaved?: () => void) {
  return useItemChange<{ body: string; key: string }>(
    ({ body, key }) =>
      post(`/queue/${encodeURIComponent(id)}/comment`, { body }, { "Idempotency-Key": key }),
    onSaved,
  );
}

export function useEdit(id: string, onSaved?: () => void) {
  return useItemChange<{ title?: string; body?: string }>(
    (edit) => patch(itemPath(id), edit),
    onSaved,
  );
}

export function useAttach(id: string, onSaved?: () => void) {
  return useItemChange<{ file: File; intent: Attachment["intent"]; target: string }>(
    ({ file, intent, target }) => {
      const query = new URLSearchParams({ name: file.name, intent });
      if (intent === "asset" && target) query.set("target", target);
      return request(`${itemPath(id)}/attachments?${query}`, {
        method: "POST",
        headers: { "Content-Type": file.type || "application/octet-stream" },
        body: file,
      });
    },
    onSaved,
  );
}

export function useRemoveAttachment(id: string, attachmentId: string, onSaved?: () => void) {
  const path = `${itemPath(id)}/attachments/${encodeURIComponent(attachmentId)}`;
  return useItemChange<void>(() => remove(path), onSaved);
}

export function useSetStatus(id: string, onSaved?: () => void) {
  return useItemWrite<{ status: Status; note?: string }>(
    `/queue/${encodeURIComponent(id)}/status`,
    onSaved,
  );
}

export function useAccept(id: string) {
  return useItemWrite<{ allow_origin?: boolean; messages: number[] }>(`${itemPath(id)}/accept`);
}

export function useMerge(id: string) {
  return useItemWrite<{ into: string }>(`${itemPath(id)}/merge`);
}

export function useDecideException(id: string, join: string) {
  const path = `${itemPath(id)}/exceptions/${encodeURIComponent(join)}`;
  return useItemChange<"accept" | "dismiss">((decision) =>
    request(path, { method: decision === "accept" ? "PUT" : "DELETE" }),
  );
}

export function useStopWork() {
  return useItemChange<string>((id) => post(`${itemPath(id)}/stop`, { author: "human" }));
}

export function useDismissMessage({ item_id, id }: HeldMessage) {
  return useItemChange<void>(() => remove(`${itemPath(item_id)}/messages/${id}`));
}

function useItemWrite<Body extends object>(path: string, onSaved?: () => void) {
  return useItemChange<Body>((body) => post(path, body), onSaved);
}

/** `onSaved` runs even if the reader has left the page, so a sent draft never comes back. */
function useItemChange<Input>(
  write: (input: Input) => Promise<{ item: Item }>,
  onSaved?: () => void,
) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: write,
    onSuccess: ({ item }) => {
      onSaved?.();
      client.setQueryData(itemQuery(item.id).queryKey, item);
      void client.invalidateQueries({ queryKey: ["list"] });
      void client.invalidateQueries({ queryKey: ["held"] });
      void client.invalidateQueries(statsQuery);
    },
  });
}
