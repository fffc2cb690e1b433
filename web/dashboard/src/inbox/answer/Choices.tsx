import type { KeyboardEvent } from "react";
import { isComposing } from "../../ui/keyEvents.ts";
import { useInbox } from "../context.ts";
import type { FieldProps } from "./field.ts";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
const DIGITS = 9;

export function Choices({ ask, draft, onChange }: FieldProps) {
  const { texts } = useInbox();
  const choices = [...new Set(ask.choices)];
  const isChosen = (choice: string) => draft.selections.includes(choice);

  function toggle(toggled: string) {
    const stays = (choice: string) => !!ask.allow_multiple && isChosen(choice);
    const selections = choices.filter((each) => (each === toggled ? !isChosen(each) : stays(each)));
    onChange({ selections });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const boxes = [...event.currentTarget.querySelectorAll("input")];
    const numbered = /^[1-9]$/.test(event.key) ? boxes[Number(event.key) - 1] : undefined;
    // Radio buttons have arrows of their own.
    const step = ask.allow_multiple ? STEPS[event.key] : undefined;
    if (numbered) {
      numbered.focus();
      if (!event.repeat) numbered.click();
    } else if (step) {
      const at = boxes.indexOf(event.target as HTMLInputElement);
      boxes.at((at + step) % boxes.length)?.focus();
    } else return;
    event.preventDefault();
  }

  return (
    <>
      <fieldset onKeyDown={onKeyDown} className="min-w-0 space-y-1.5">
        <legend className="text-xs text-muted-foreground">
          {ask.allow_multiple ? texts.pickAny : texts.pickOne}
        </legend>
        {choices.map((choice, index) => (
          <label
            key={choice}
            className="flex min-h-10 cursor-pointer items-center gap-3 panel px-3 py-2 text-base -outline-offset-1 outline-ring hover:bg-accent has-checked:border-foreground has-focus-visible:outline-2 touch:min-h-11"
          >
            <input
              data-field
              type={ask.allow_multiple ? "checkbox" : "radio"}
              name="choice"
              checked={isChosen(choice)}
              onChange={() => toggle(choice)}
              className="size-4 shrink-0 accent-primary outline-none"
            />
            <span dir="auto" className="min-w-0 flex-1">
              {choice}
            </span>
            {index < DIGITS && (
              <kbd aria-hidden className="lb-kbd touch:hidden">
                {index + 1}
              </kbd>
            )}
          </label>
        ))}
      </fieldset>
      <textarea
        dir="auto"
        rows={1}
        aria-label={texts.note}
        placeholder={texts.notePlaceholder}
        value={draft.note}
        onChange={(event) => onChange({ note: event.target.value })}
        onKeyDown={sendOnEnter}
        className="lb-textarea min-h-11 px-3 py-2.75"
      />
    </>
  );
}

/** As on the choices above it. Shift+Enter starts a line. */
function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
  event.preventDefault();
  if (!event.repeat) event.currentTarget.form?.requestSubmit();
}
