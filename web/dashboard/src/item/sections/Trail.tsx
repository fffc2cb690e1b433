import type { Comment } from "@loopback/api";
import { Age } from "../../ui/Age.tsx";
import { Prose } from "../../ui/Prose.tsx";

export function Trail({ comments }: { comments: Comment[] }) {
  if (comments.length === 0) return null;
  return (
    <ol className="pt-1">
      {comments.map(({ id, author, body, created_at }) => (
        <li key={id} className="group flex gap-3">
          <div aria-hidden className="flex flex-col items-center">
            <span className="size-6 overflow-hidden rounded-full border bg-muted text-center text-[0.6875rem]/5.5 font-medium text-muted-foreground uppercase">
              {[...author][0]}
            </span>
            <span className="w-px flex-1 bg-border group-last:hidden" />
          </div>
          <div className="min-w-0 flex-1 pt-0.5 pb-4 group-last:pb-2">
            <p>
              <bdi className="mr-1 font-medium">{author}</bdi>{" "}
              <Age time={created_at} phrase className="text-xs text-muted-foreground" />
            </p>
            <Prose text={body} className="mt-0.5" />
          </div>
        </li>
      ))}
    </ol>
  );
}
