// A question as the hub sends it, and what is sent back.
import type { Answer as Said, Ask, AskDraft } from "@loopback/api";

export type { Ask, AskFile, Checkpoint, Completions } from "@loopback/api";
export type Draft = Required<AskDraft>;
export type Answer = Said & { attachments?: { id: string }[] };

export function isPassword(ask: Ask): boolean {
  return ask.input_type === "password";
}

export function takesFiles({ kind }: Ask): boolean {
  return kind === "multiline" || kind === "checkpoint";
}

/** A checkpoint's title is Loopback's own, so it is in the reader's language. */
export function titleOf(ask: Ask, texts: { turnFinished: string }): string {
  return ask.kind === "checkpoint" ? texts.turnFinished : ask.title;
}
