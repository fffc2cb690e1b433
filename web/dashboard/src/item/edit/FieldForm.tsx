import { clsx } from "clsx";
import type { KeyboardEvent } from "react";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { isComposing, isModifiedEnter, onEscape } from "../../ui/keyEvents.ts";
import { Prose } from "../../ui/Prose.tsx";
import type { FieldEdit } from "./useFieldEdit.ts";

const FIELDS = {
  title: {
    label: "Title",
    hint: "Enter saves",
    look: "-mx-2.5 w-[calc(100%+1.25rem)] text-xl font-semibold tracking-tight md:text-2xl",
  },
  body: { label: "Description", hint: "Markdown works", look: "max-h-[60vh] min-h-28 text-base" },
};

export function FieldForm({ field, edit }: { field: keyof typeof FIELDS; edit: FieldEdit }) {
  const { label, hint, look } = FIELDS[field];
  const isOneLine = field === "title";

  function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key !== "Enter" || isComposing(event)) return;
    if (!(isOneLine || isModifiedEnter(event))) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <form onSubmit={edit.submit} onKeyDown={onEscape(edit.cancel)} className="space-y-2">
      <textarea
        ref={focusAtEnd}
        name={field}
        aria-label={label}
        dir="auto"
        rows={isOneLine ? 1 : 6}
        value={edit.text}
        readOnly={edit.isSaving}
        onChange={({ target: { value } }) =>
          edit.setText(isOneLine ? value.replaceAll("\n", " ") : value)
        }
        onKeyDown={submitOnEnter}
        className={clsx("field block field-sizing-content resize-none py-1.5", look)}
      />
      {edit.savedMeanwhile !== undefined && (
        <div role="status" className="panel px-3 py-2">
          <p className="text-muted-foreground">
            Someone changed this while you were editing. Saving replaces their text:
          </p>
          <Prose text={edit.savedMeanwhile} />
        </div>
      )}
      <Failure what={`The ${label.toLowerCase()} was not saved.`} error={edit.error} />
      <div className="flex items-center gap-2">
        <Button type="submit" variant="primary" disabled={edit.isSaving}>
          Save
        </Button>
        <Button disabled={edit.isSaving} onClick={edit.cancel}>
          Cancel
        </Button>
        <span className="ml-auto text-xs text-muted-foreground">{hint}</span>
      </div>
    </form>
  );
}

function focusAtEnd(field: HTMLTextAreaElement | null) {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}
