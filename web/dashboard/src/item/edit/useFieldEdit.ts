import type { Item } from "@loopback/api";
import type { RefObject, SubmitEvent } from "react";
import { useMay } from "../../hub/access.ts";
import { useEdit } from "../../hub/writes.ts";
import { toast } from "../../ui/toast.ts";
import { useDraft } from "../../ui/useDraft.ts";

/** Sets an empty field that is being edited apart from no draft at all. */
const MARK = ">";

export type FieldEdit = ReturnType<typeof useFieldEdit>;

/** The editing of one field. Its draft outlives live updates, failures and reloads. */
export function useFieldEdit(
  item: Item,
  field: "title" | "body",
  opener: RefObject<HTMLElement | null>,
) {
  const [draft, setDraft] = useDraft(`${item.id}:${field}`);
  const [original, setOriginal] = useDraft(`${item.id}:${field}:original`);
  const write = useEdit(item.id, close);
  const text = draft.slice(MARK.length);
  const saved = item[field];
  const mayWrite = useMay("write");

  function close() {
    setDraft("");
    setOriginal("");
    // A slow save must not take the focus from where the reader has gone on to type.
    if (!document.activeElement?.matches(`:is(input, textarea):not([name=${field}])`)) {
      opener.current?.focus();
    }
  }

  return {
    isAllowed: mayWrite,
    isOpen: mayWrite && draft !== "",
    text,
    error: write.error,
    isSaving: write.isPending,
    /** What someone else has saved since the editing began. */
    savedMeanwhile: saved !== original && !write.isPending ? saved : undefined,
    setText: (typed: string) => setDraft(MARK + typed),
    open: () => {
      if (draft || !mayWrite) return;
      write.reset();
      setOriginal(saved);
      setDraft(MARK + saved);
    },
    cancel: () => {
      close();
      if (text === original) return;
      const restore = () => {
        setOriginal(original);
        setDraft(draft);
      };
      toast({ message: "Your edit was discarded.", action: { label: "Restore", run: restore } });
    },
    submit: (event: SubmitEvent) => {
      event.preventDefault();
      if (write.isPending) return;
      if (text === original) close();
      else write.mutate({ [field]: text });
    },
  };
}
