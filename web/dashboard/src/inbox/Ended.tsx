import { Check, CheckCheck, Copy, Hourglass, PencilLine } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "../ui/Button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { asText, saysTheSame } from "./answer/rules.ts";
import { type Ask, isPassword } from "./ask.ts";
import { useInbox } from "./context.ts";
import { FileChip, FileChips } from "./files/FileChip.tsx";
import { Notice } from "./Notice.tsx";
import { outcomeOf } from "./outcome.ts";
import { When } from "./When.tsx";

/** How a question ended, whether the agent knows, and any text that was typed and not sent. */
export function Ended({ ask }: { ask: Ask }) {
  const { drafts, texts } = useInbox();
  const outcome = useRef<HTMLElement>(null);
  const draft = drafts.lastTyped(ask.id) ?? ask.draft;
  const wasSent = ask.answer?.action === "submit" && saysTheSame(draft ?? {}, ask.answer);
  const unsent = draft && !wasSent ? asText(draft) : "";
  const Mark = ask.collected_at ? CheckCheck : Hourglass;

  // With nothing left to copy, the next question may take this one's place.
  useEffect(() => {
    if (!unsent) drafts.finish(ask.id, true);
  }, [drafts, ask.id, unsent]);

  // The form has gone, perhaps under the person's hands. Their next keys must not run commands.
  useEffect(() => {
    if (document.activeElement !== document.body) return;
    const text = outcome.current!.parentElement!.querySelector("textarea");
    (text ?? outcome.current!).focus({ preventScroll: !text });
  }, []);

  return (
    <div className="space-y-4 pt-3 pb-6">
      <section
        ref={outcome}
        tabIndex={-1}
        aria-label={outcomeOf(ask, texts)}
        className="panel outline-none"
      >
        <div className="space-y-2 px-4 py-3">
          <p className="flex items-baseline justify-between gap-3">
            <strong className="font-medium">{outcomeOf(ask, texts)}</strong>
            <span className="text-xs text-muted-foreground">
              <When time={ask.ended_at ?? ask.updated_at} />
            </span>
          </p>
          {ask.answer?.action === "submit" && <Said ask={ask} />}
          {ask.files.length > 0 && (
            <FileChips>
              {ask.files.map((file) => (
                <FileChip key={file.id} file={file} />
              ))}
            </FileChips>
          )}
        </div>
        {ask.state !== "withdrawn" && (
          <p
            role="status"
            className="flex flex-wrap items-center gap-x-2 gap-y-1 border-t px-4 py-2 text-xs text-muted-foreground"
          >
            <Mark />
            <span className="grow basis-52">
              {!ask.collected_at
                ? texts.notCollected
                : ask.state === "cancelled"
                  ? texts.toldOfCancel
                  : texts.collected}
            </span>
            {!ask.collected_at && (
              <span>
                {texts.ticket} <code className="select-all">{ask.id}</code>
              </span>
            )}
          </p>
        )}
      </section>
      {unsent && <Unsent text={unsent} />}
    </div>
  );
}

function Said({ ask }: { ask: Ask }) {
  const { texts } = useInbox();
  const { value, selections, note } = ask.answer!;
  const blank = ask.kind === "choice" ? texts.nothingChosen : texts.emptyAnswer;
  if (!value && !selections?.length && !note && ask.files.length === 0)
    return <p className="text-muted-foreground">{isPassword(ask) ? texts.passwordSent : blank}</p>;
  return (
    <div dir="auto" className="space-y-1 text-base whitespace-pre-wrap">
      {selections?.map((choice) => (
        <p key={choice} className="flex gap-2">
          <Check className="mt-1.25" />
          {choice}
        </p>
      ))}
      {(value || note) && <p>{value || note}</p>}
    </div>
  );
}

function Unsent({ text }: { text: string }) {
  const { texts } = useInbox();
  const [isCopied, setCopied] = useState(false);
  return (
    <div className="space-y-2">
      <Notice icon={PencilLine}>{texts.draftKept}</Notice>
      <textarea
        readOnly
        dir="auto"
        aria-label={texts.unsent}
        value={text}
        className="lb-textarea px-3 text-base"
      />
      <Button onClick={() => void copyText(Promise.resolve(text)).then(setCopied)}>
        {isCopied ? <Check /> : <Copy />}
        {isCopied ? texts.copied : texts.copy}
      </Button>
    </div>
  );
}
