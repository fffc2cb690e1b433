import type { Item } from "@loopback/api";
import { MessageCircleQuestion } from "lucide-react";
import { Markdown } from "../../markdown/Markdown.tsx";
import { Age } from "../../ui/Age.tsx";
import { openQuestion, readEntry } from "./entries.ts";

export function OpenQuestion({ item }: { item: Item }) {
  const question = openQuestion(item);
  if (!question) return null;
  return (
    <section
      aria-label="Waiting for the reporter"
      className="mt-4 space-y-2 rounded-lg border border-in-progress/40 bg-in-progress/5 p-4"
    >
      <h2 className="flex items-center gap-2 font-medium">
        <MessageCircleQuestion className="text-in-progress" />
        Waiting for the reporter
      </h2>
      <Markdown text={readEntry(question).words ?? ""} className="text-base" />
      <p className="text-muted-foreground">
        <bdi>{question.author}</bdi> asked <Age time={question.created_at} phrase />. The reporter
        answers on the pin, and the reply joins the trail.
      </p>
    </section>
  );
}
