import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type RefObject, useState } from "react";
import { useInbox } from "../context.ts";
import { shortcuts, type Suggestion } from "./shortcuts.ts";
import { type Trigger, triggerAt } from "./trigger.ts";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export type Completion = ReturnType<typeof useCompletion>;

/** Completes the word at a box's caret. Typing opens the list; moving the caret only closes it. */
export function useCompletion(askId: string, box: RefObject<HTMLTextAreaElement | null>) {
  const [trigger, setTrigger] = useState<Trigger>();
  const [position, setPosition] = useState(0);
  const list = useSuggestions(askId, trigger);
  const count = list?.items.length ?? 0;
  const active = Math.min(position, count - 1);

  const atCaret = () => triggerAt(box.current!.value, box.current!.selectionEnd);
  const close = () => setTrigger(undefined);

  function look() {
    setTrigger(atCaret());
    setPosition(0);
  }

  function follow() {
    const now = atCaret();
    setTrigger((open) =>
      open?.start === now?.start && open?.query === now?.query ? open : undefined,
    );
  }

  function accept({ text, inserts = `${text} ` }: Suggestion) {
    const field = box.current!;
    field.setSelectionRange(trigger!.start, field.selectionEnd);
    // The only way to edit a field that its undo remembers.
    document.execCommand(inserts ? "insertText" : "delete", false, inserts);
  }

  function takesKey({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    if (!list || ctrlKey || metaKey || shiftKey) return false;
    const step = STEPS[key];
    if (key === "Escape") close();
    else if (count === 0) return false;
    else if (step) setPosition((active + step + count) % count);
    else if (key === "Enter" || key === "Tab") accept(list.items[active]!);
    else return false;
    return true;
  }

  return { list, active, look, follow, close, accept, takesKey };
}

function useSuggestions(
  askId: string,
  trigger: Trigger | undefined,
): { items: Suggestion[]; hint?: string } | undefined {
  const { client, settings, texts } = useInbox();
  const { kind = "shortcuts", query = "" } = trigger ?? {};
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["completions", askId, kind, query],
    queryFn: () => client.completions(askId, kind, query),
    enabled: kind !== "shortcuts",
    gcTime: 0,
    placeholderData: (last, lastQuery) => (lastQuery?.queryKey[2] === kind ? last : undefined),
  });
  if (!trigger) return undefined;
  if (kind === "shortcuts") return { items: shortcuts(texts, settings.ctrlEnterSend) };
  if (!data) return { items: [], hint: error ? texts.noAnswer : texts.searching };
  if (!isPlaceholderData) return { items: data.items, hint: data.hint ?? texts.noMatches };
  // Until the answer comes, a quick Enter must not take a suggestion that no longer fits.
  const fits = ({ text, detail }: Suggestion) =>
    `${text} ${detail ?? ""}`.toLowerCase().includes(query.toLowerCase());
  return { items: data.items.filter(fits), hint: texts.searching };
}
