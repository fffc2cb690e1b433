import { Bot, Box, Clock, Folder, type LucideIcon } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { Markdown } from "../markdown/Markdown.tsx";
import { type Ask, titleOf } from "./ask.ts";
import { useInbox } from "./context.ts";
import { When } from "./When.tsx";

/** What is asked, and by whom. */
export function Question({ ask }: { ask: Ask }) {
  const { host, texts } = useInbox();

  function followLink(event: MouseEvent) {
    const link = (event.target as Element).closest("a");
    if (!link || !host.openLink) return;
    event.preventDefault();
    // A webview has a listener of its own, which would open the link again.
    event.stopPropagation();
    host.openLink(link.href);
  }

  const fact = (Icon: LucideIcon, name: string, value: ReactNode) =>
    value && (
      <li className="flex min-w-0 gap-1.5">
        <Icon role="img" aria-label={name} className="mt-px" />
        {value}
      </li>
    );
  return (
    <div className="pt-5 pb-2 @3xl:pt-10">
      <h2 dir="auto" className="text-xl font-semibold tracking-tight">
        {titleOf(ask, texts)}
      </h2>
      <ul className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted-foreground">
        {fact(Bot, texts.agent, ask.agent)}
        {fact(Box, texts.project, ask.project)}
        {fact(Folder, texts.folder, ask.folder)}
        {fact(Clock, texts.asked, <When time={ask.created_at} />)}
      </ul>
      {ask.prompt && (
        <div onClick={followLink} className="mt-5 text-base">
          <Markdown text={ask.prompt} />
        </div>
      )}
    </div>
  );
}
