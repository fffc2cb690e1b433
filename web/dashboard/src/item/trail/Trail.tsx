import type { Comment } from "@loopback/api";
import { KeyRound } from "lucide-react";
import { Markdown } from "../../markdown/Markdown.tsx";
import { Age } from "../../ui/Age.tsx";
import { Fold } from "../../ui/Fold.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { StatusIcon } from "../../workflow/StatusIcon.tsx";
import { readEntry } from "./entries.ts";

/** Changes as quiet lines, and what anyone wrote as cards. */
export function Trail({ comments }: { comments: Comment[] }) {
  if (comments.length === 0) return null;
  return (
    <ol className="space-y-3 pt-1 pb-2">
      {comments.map((comment) => (
        <TrailEntry key={comment.id} comment={comment} />
      ))}
    </ol>
  );
}

function TrailEntry({ comment }: { comment: Comment }) {
  const { author, token, created_at: time } = comment;
  const { event, status, words, detail } = readEntry(comment);
  const line = (
    <div className="flex gap-2.5 text-xs/5 text-muted-foreground">
      <span aria-hidden className="grid size-5 shrink-0 place-items-center">
        {status ? (
          <StatusIcon status={status} />
        ) : words ? (
          <span className="size-5 overflow-hidden rounded-full border bg-muted text-center text-[0.625rem]/4.5 font-medium uppercase">
            {[...author][0]}
          </span>
        ) : (
          <span className="size-1.5 rounded-full bg-muted-foreground/50" />
        )}
      </span>
      <p className="flex-1">
        <bdi className="mr-1 font-medium text-foreground">{author}</bdi> {event}
      </p>
      {token && (
        <span title="The token that was used" className="flex h-5 min-w-0 items-center gap-1">
          <KeyRound role="img" aria-label="With the token" className="size-3!" />
          <span className="max-w-32 truncate">{token}</span>
        </span>
      )}
      <Age time={time} phrase className="shrink-0" />
    </div>
  );
  return words ? (
    <li className="panel px-3 py-2.5">
      {line}
      <Markdown text={words} className="mt-1.5 sm:pl-7.5" />
    </li>
  ) : (
    <li className="border-x border-transparent px-3">
      {line}
      {detail && (
        <Fold summary="Details" className="pl-7">
          <Prose text={detail} className="text-xs/5 text-muted-foreground" />
        </Fold>
      )}
    </li>
  );
}
