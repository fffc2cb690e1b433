import type { Ask } from "./ask.ts";
import type { Texts } from "./texts/en.ts";

/** How a question ended, in a word. */
export function outcomeOf({ state, kind, answer }: Ask, texts: Texts): string | undefined {
  if (state === "pending") return undefined;
  if (answer?.action === "confirm") return texts.confirmed;
  if (answer?.action === "acknowledge") return texts.acknowledged;
  if (answer?.action === "cancel" && kind === "confirmation") return texts.declined;
  return texts.states[state];
}
