import { clsx } from "clsx";
import { ChevronLeft, MessageCircleQuestion, SearchX } from "lucide-react";
import { useEffect, useRef } from "react";
import { HubError } from "../hub/request.ts";
import { Button } from "../ui/Button.tsx";
import { Placeholder } from "../ui/Placeholder.tsx";
import { AnswerForm } from "./answer/AnswerForm.tsx";
import { type Ask, titleOf } from "./ask.ts";
import { AskList } from "./AskList.tsx";
import { useInbox } from "./context.ts";
import { Ended } from "./Ended.tsx";
import { Trouble } from "./Notice.tsx";
import { notify } from "./notify.ts";
import { useAsk, useHistory, usePending } from "./queries.ts";
import { Question } from "./Question.tsx";
import { playSound } from "./sounds.ts";
import { useArrivals } from "./useArrivals.ts";

interface Props {
  openId: string | undefined;
  onOpen: (id: string | undefined, options: { replace: boolean }) => void;
}

/** The lists and the open question: side by side, or one at a time where there is no room. */
export function Panes({ openId, onOpen }: Props) {
  const { host, drafts, settings, texts } = useInbox();
  const { data: list, error: listError } = usePending();
  const pending = list?.items ?? [];
  const history = useHistory();
  const { data: ask, error } = useAsk(openId, [...pending, ...history.items]);
  const others = pending.filter(({ id }) => id !== openId);
  const open = (id: string | undefined) => onOpen(id, { replace: false });

  // An answer takes time to send, and the person may have moved on meanwhile.
  const latest = useRef({ openId, others });
  useEffect(() => void (latest.current = { openId, others }));

  function goOn(sentId: string) {
    const next = mostPressing(latest.current.others);
    if (next && latest.current.openId === sentId) onOpen(next.id, { replace: true });
  }

  useArrivals(list?.items, (arrived, isFirstList) => {
    const next = mostPressing(arrived)!;
    const isAwaited = pending.some(({ id, waiting }) => id === openId && waiting);
    const mayLeave = !openId || !(isFirstList || isAwaited || drafts.isBegun(openId));
    if (mayLeave) onOpen(next.id, { replace: true });
    if (isFirstList) return;
    if (!host.soundsItself) void playSound(settings.sound);
    if (!host.notifiesItself) notify({ ...next, title: titleOf(next, texts) }, () => open(next.id));
  });

  const lists = { openId, onOpen: open };
  const isEmpty = pending.length + history.items.length === 0;
  const isMissing = error instanceof HubError && error.status === 404;
  const failure = openId ? !ask && !isMissing && error : !list && listError;
  return (
    <div className="flex min-h-0 flex-1">
      {!isEmpty && (
        <nav
          aria-label={texts.questions}
          className={clsx(
            "relative w-full shrink-0 overflow-y-auto @3xl:w-80 @3xl:border-r",
            openId && "@max-3xl:hidden",
          )}
        >
          <AskList title={texts.pending} asks={pending} count={pending.length} {...lists} />
          <AskList title={texts.history} asks={history.items} onMore={history.more} {...lists} />
        </nav>
      )}
      <div
        className={clsx(
          "flex min-h-0 min-w-0 flex-1 flex-col",
          !openId && !isEmpty && "@max-3xl:hidden",
        )}
      >
        {openId && (
          <div className="flex shrink-0 items-center justify-between border-b pr-4 pl-1 @3xl:hidden">
            <Button variant="quiet" onClick={() => open(undefined)}>
              <ChevronLeft />
              {texts.back}
            </Button>
            <p role="status" className="text-xs font-medium">
              {others.length > 0 && texts.othersPending(others.length)}
            </p>
          </div>
        )}
        <div key={openId} className="relative flex-1 overflow-y-auto px-4 @3xl:px-8">
          <div className="mx-auto max-w-2xl">
            {ask?.state === "pending" && host.isReadOnly && (
              <article tabIndex={0} aria-label={titleOf(ask, texts)} className="outline-offset-4">
                <Question ask={ask} />
                <p className="mt-4 text-muted-foreground">{texts.readOnly}</p>
              </article>
            )}
            {ask?.state === "pending" && !host.isReadOnly && (
              <AnswerForm ask={ask} onSent={goOn}>
                <Question ask={ask} />
              </AnswerForm>
            )}
            {ask && ask.state !== "pending" && (
              <article tabIndex={0} aria-label={titleOf(ask, texts)} className="outline-offset-4">
                <Question ask={ask} />
                <Ended ask={ask} />
              </article>
            )}
            {!ask && isMissing && (
              <Placeholder icon={SearchX} title={texts.notFound} detail={texts.notFoundDetail} />
            )}
            {!openId && list && (
              <Placeholder
                icon={MessageCircleQuestion}
                title={pending.length ? texts.chooseOne : texts.nothingPending}
                detail={pending.length ? texts.chooseOneDetail : texts.nothingPendingDetail}
              />
            )}
            {failure && (
              <div className="py-10">
                <Trouble what={texts.notLoaded} error={failure} />
              </div>
            )}
          </div>
        </div>
      </div>
    </div>
  );
}

/** The oldest question that holds an agent up, or else the oldest. */
function mostPressing(asks: Ask[]): Ask | undefined {
  return asks.find(({ waiting }) => waiting) ?? asks[0];
}
