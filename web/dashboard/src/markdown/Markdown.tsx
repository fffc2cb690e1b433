import { clsx } from "clsx";
import { memo, useEffect, useState } from "react";
import { Prose } from "../ui/Prose.tsx";
import { elementsOf } from "./elements.tsx";
import { type Lexed, lex, lexedEarlier } from "./lex.ts";

interface Props {
  text: string;
  className?: string;
}

/** Anyone's Markdown, as elements and never as HTML. What cannot be read is shown as typed. */
export const Markdown = memo(function Markdown({ text, className }: Props) {
  const tokens = useTokens(text);
  if (tokens === null) return <Prose text={text} className={className} />;
  if (tokens === undefined) {
    // Fades in late, so that tokens that come at once are not preceded by a flicker of their source.
    const late = "transition-opacity delay-300 duration-0 starting:opacity-0";
    return <Prose text={text} className={clsx(late, className)} />;
  }
  return (
    <div dir="auto" className={clsx("space-y-2.5", className)}>
      {elementsOf(tokens)}
    </div>
  );
});

function useTokens(text: string): Lexed | undefined {
  const [answer, setAnswer] = useState<{ text: string; tokens: Lexed }>();
  useEffect(() => {
    let isCurrent = true;
    void lex(text).then((tokens) => isCurrent && setAnswer({ text, tokens }));
    return () => void (isCurrent = false);
  }, [text]);
  return answer?.text === text ? answer.tokens : lexedEarlier(text);
}
