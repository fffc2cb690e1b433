import type { Message, MessageKind } from "@loopback/api";
import { el } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

const OWN_HEADINGS: Record<Exclude<MessageKind, "question">, string> = {
  reply: "You replied",
  note: "You added a note",
  confirm: "You confirmed the fix",
  reopen: "You reopened it",
};

export function messageRow({ kind, author, body, held, created_at: at }: Message): HTMLElement {
  const isQuestion = kind === "question";
  const heldHeading = kind === "reopen" ? "You asked to reopen it" : undefined;
  const heading = isQuestion ? `${author} asked` : (held && heldHeading) || OWN_HEADINGS[kind];
  return el(
    "li",
    { class: isQuestion ? "message question" : "message" },
    el(
      "div",
      { class: "message-heading" },
      el("b", { class: "one-line" }, heading),
      el("time", { class: "muted", datetime: at }, shortTime(new Date(at))),
    ),
    body && el("p", {}, body),
    held &&
      el("p", { class: "held muted" }, icon("clock"), "Saved. It waits for a person to accept it."),
  );
}

function shortTime(date: Date): string {
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    "en",
    isToday ? { timeStyle: "short" } : { month: "short", day: "numeric" },
  );
}
