import { type KeyboardEvent, useId, useRef } from "react";
import { isComposing } from "../../ui/keyEvents.ts";
import { CompletionList } from "../completion/CompletionList.tsx";
import { useCompletion } from "../completion/useCompletion.ts";
import { useInbox } from "../context.ts";
import type { FieldProps } from "./field.ts";

type Props = FieldProps & { onSubmit: () => void };

export function LongField({ ask, draft, isInvalid, onChange, onSubmit }: Props) {
  const { settings, texts } = useInbox();
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const completion = useCompletion(ask.id, box);
  const hasOptions = !!completion.list?.items.length;

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (completion.takesKey(event)) return event.preventDefault();
    if (event.key !== "Enter" || event.shiftKey || settings.ctrlEnterSend) return;
    event.preventDefault();
    if (!event.repeat) onSubmit();
  }

  return (
    <div className="space-y-1.5">
      <textarea
        ref={box}
        data-field
        dir="auto"
        aria-label={texts.yourAnswer}
        aria-invalid={isInvalid}
        aria-autocomplete="list"
        aria-controls={hasOptions ? listId : undefined}
        aria-activedescendant={hasOptions ? `${listId}-${completion.active}` : undefined}
        placeholder={texts.boxPlaceholder}
        value={draft.value}
        onChange={(event) => {
          onChange({ value: event.target.value });
          completion.look();
        }}
        onSelect={completion.follow}
        onBlur={completion.close}
        onKeyDown={onKeyDown}
        className="field block field-sizing-content max-h-[35dvh] min-h-24 resize-y px-3 py-2 text-base"
      />
      <CompletionList id={listId} completion={completion} />
    </div>
  );
}
