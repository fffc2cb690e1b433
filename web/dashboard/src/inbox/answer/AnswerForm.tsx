import { clsx } from "clsx";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { isComposing, isModifiedEnter } from "../../ui/keyEvents.ts";
import { type Ask, type Draft, takesFiles, titleOf } from "../ask.ts";
import { useInbox } from "../context.ts";
import { AttachButton, Attachments } from "../files/Attachments.tsx";
import { useUploads } from "../files/useUploads.ts";
import { Trouble } from "../Notice.tsx";
import { useHasLasted } from "../useHasLasted.ts";
import { Choices } from "./Choices.tsx";
import { KeyHint } from "./KeyHint.tsx";
import { LineField } from "./LineField.tsx";
import { LongField } from "./LongField.tsx";
import { NotWaiting } from "./NotWaiting.tsx";
import { answerOf, type Fault, faultOf, startingDraft } from "./rules.ts";
import { useSend } from "./useSend.ts";

/** A key or a click that comes sooner after a question appears was meant for something else. */
const SETTLING_MS = 600;
const STOP_WORD = "done";

interface Props {
  ask: Ask;
  onSent: (id: string) => void;
  /** The question itself. It is inside the form, so that the keys work after a click on it. */
  children: ReactNode;
}

export function AnswerForm({ ask, onSent, children }: Props) {
  const { drafts, settings, texts } = useInbox();
  const form = useRef<HTMLFormElement>(null);
  const [typed, setTyped] = useState(() => drafts.newer(ask.id));
  const [isEdited, setEdited] = useState(false);
  const [fault, setFault] = useState<Fault>();
  const uploads = useUploads(ask);
  const sending = useSend(ask, onSent);
  const hasSettled = useHasLasted(true, SETTLING_MS);
  const isReady = (hasSettled || isEdited) && !sending.isPending;
  const draft = typed ?? startingDraft(ask);

  useEffect(() => focusField(form.current!), []);

  function change(patch: Partial<Draft>) {
    if (sending.isPending) return;
    const next = { ...draft, ...patch };
    setTyped(next);
    setEdited(true);
    setFault(undefined);
    drafts.change(ask, next);
  }

  function submit() {
    if (!isReady) return;
    const found = faultOf(ask, draft, uploads.chips.length);
    setFault(found);
    if (found) return focusField(form.current!);
    const answer = answerOf(ask, draft);
    const compose = async () =>
      takesFiles(ask) ? { ...answer, attachments: await uploads.finished() } : answer;
    sending.mutate({ compose, usesDraft: true });
  }

  function cancel() {
    if (isReady) sending.mutate({ compose: () => ({ action: "cancel" }), usesDraft: false });
  }

  function finish() {
    sending.mutate({ compose: () => ({ action: "submit", value: STOP_WORD }), usesDraft: false });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.defaultPrevented || isComposing(event)) return;
    const action = event.key === "Escape" ? cancel : isModifiedEnter(event) ? submit : undefined;
    // A key that is still held from the last question presses nothing in this one.
    const isHeld =
      event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement);
    if (action || isHeld) event.preventDefault();
    if (!event.repeat) action?.();
  }

  const field = { ask, draft, onChange: change, isInvalid: fault !== undefined };
  const labels: Partial<Record<Ask["kind"], string>> = {
    confirmation: ask.confirm_label || texts.confirm,
    info: ask.acknowledge_label || texts.acknowledge,
  };
  const enterSends = takesFiles(ask) ? !settings.ctrlEnterSend : ask.kind !== "confirmation";
  return (
    <form
      ref={form}
      tabIndex={-1}
      noValidate
      aria-label={titleOf(ask, texts)}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
      className="outline-none"
    >
      {children}
      <div
        className={clsx(
          "relative space-y-3 bg-background pt-3 pb-4",
          // Under a long summary the box stays in reach, unless a keyboard has taken the room.
          takesFiles(ask) &&
            "bottom-0 shadow-[0_-6px_6px_var(--background)] [@media(height>=32rem)]:sticky",
        )}
      >
        <NotWaiting ask={ask} />
        {ask.kind === "input" && <LineField {...field} />}
        {ask.kind === "choice" && <Choices {...field} />}
        {takesFiles(ask) && <LongField {...field} onSubmit={submit} />}
        {takesFiles(ask) && <Attachments uploads={uploads} />}
        {fault && <Trouble what={texts[fault]} />}
        {sending.error && <Trouble what={texts.notSent} error={sending.error} />}
        <div className="flex flex-wrap items-center justify-end gap-2 *:max-w-full *:whitespace-normal">
          {takesFiles(ask) && <AttachButton onFiles={uploads.add} />}
          {ask.kind !== "info" && (
            <Button
              variant={ask.kind === "confirmation" ? "outline" : "quiet"}
              disabled={!isReady}
              onClick={cancel}
            >
              {ask.cancel_label || (ask.kind === "confirmation" ? texts.decline : texts.cancel)}
              <KeyHint chord="Escape" />
            </Button>
          )}
          {ask.kind === "checkpoint" && (
            <Button disabled={!isReady} title={texts.doneMeaning} onClick={finish}>
              {texts.done}
            </Button>
          )}
          <Button
            type="submit"
            variant="primary"
            disabled={!isReady}
            data-field={ask.kind === "info" || undefined}
          >
            {labels[ask.kind] ?? texts.send}
            <KeyHint chord={enterSends ? "Enter" : "mod+Enter"} />
          </Button>
        </div>
      </div>
    </form>
  );
}

/** A confirmation has no field, and its form takes the focus: a bare Enter must approve nothing. */
function focusField(form: HTMLFormElement) {
  const field =
    form.querySelector<HTMLElement>("[data-field]:checked") ??
    form.querySelector<HTMLElement>("[data-field]");
  (field ?? form).focus({ preventScroll: true });
  if (field instanceof HTMLTextAreaElement) field.selectionStart = field.value.length;
  else if (field instanceof HTMLInputElement) field.select();
}
