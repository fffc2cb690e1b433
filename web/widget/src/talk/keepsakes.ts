// What this browser keeps for each item that it filed: the secret, and words not yet sent.
import { recall, remember } from "../storage.ts";
import { parseObject } from "../text.ts";

export interface Attempt {
  /** The request's body. */
  message: string;
  key: string;
}

export interface Draft {
  body: string;
  /** The last try at sending, whose key is used again if the same is sent again. */
  attempt?: Attempt;
}

/** Stands in, until the page is left, for storage that is denied or full. */
const unstored = new Map<string, string>();

function keep(key: string, value: string): void {
  if (remember(key, value)) unstored.delete(key);
  else unstored.set(key, value);
}

function kept(key: string): string | undefined {
  return unstored.get(key) ?? recall(key);
}

export function keepSecret(id: string, secret: string): void {
  keep(`secret:${id}`, secret);
}

export function secretOf(id: string): string | undefined {
  return kept(`secret:${id}`);
}

export function keepDraft(id: string, draft: Draft): void {
  keep(`reply:${id}`, draft.body || draft.attempt ? JSON.stringify(draft) : "");
}

export function draftOf(id: string): Draft {
  return { body: "", ...parseObject(kept(`reply:${id}`) ?? "") };
}
