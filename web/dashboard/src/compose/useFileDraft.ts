import type { Filed } from "@loopback/api";
import { useIsMutating, useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { mayInclude } from "../hub/refresher.ts";
import { post } from "../hub/request.ts";
import { itemUrl } from "../item/url.ts";
import { closeOverlay, openOverlay, overlay } from "../shell/overlay.ts";
import { toast } from "../ui/toast.ts";
import { discardDraft, type Draft } from "./draft.ts";

const mutationKey = ["new-item"];

/** Files the draft. The outcome is told even if the form was closed meanwhile. */
export function useFileDraft() {
  const client = useQueryClient();
  const isSending = useIsMutating({ mutationKey }) > 0;
  const isOpen = useRef(false);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  const { mutate, error, variables, reset } = useMutation({
    mutationKey,
    mutationFn: ({ key, route, ...fields }: Draft) =>
      post<Filed>(
        "/ingest",
        { ...fields, route: route.trim() || undefined },
        { "Idempotency-Key": key },
      ),
    onSuccess({ item, hint }) {
      discardDraft();
      if (overlay.get() === "new-item") closeOverlay();
      void client.invalidateQueries({ predicate: mayInclude([]) });
      toast({
        message: [`Filed in ${item.project}.`, hint].filter(Boolean).join("\n"),
        action: { label: "Open", run: () => navigate(itemUrl(item.id)) },
      });
    },
    onError({ message }) {
      if (isOpen.current) return;
      toast({
        tone: "error",
        message: `The item was not filed. ${message}`,
        action: { label: "Show the draft", run: () => openOverlay("new-item") },
      });
    },
  });
  return { file: mutate, isSending, error, sent: variables, reset };
}
