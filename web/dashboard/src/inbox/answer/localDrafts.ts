// This browser's copy of each draft, for when the store cannot be reached.
import { recall, recallAll, remember } from "../../../../widget/src/storage.ts";
import { parseObject } from "../../../../widget/src/text.ts";
import type { Draft } from "../ask.ts";

const PREFIX = "ask-draft:";
const KEPT_MS = 7 * 24 * 3_600_000;

interface LocalDraft {
  draft: Draft;
  /** The store has had this text, so what the store holds now is no older. */
  isSaved: boolean;
  at: number;
}

export function readLocal(id: string): LocalDraft | undefined {
  return parseObject(recall(PREFIX + id) ?? "") as LocalDraft | undefined;
}

export function writeLocal(id: string, draft: Draft, isSaved: boolean): void {
  const local: LocalDraft = { draft, isSaved, at: Date.now() };
  remember(PREFIX + id, JSON.stringify(local));
}

export function removeLocal(id: string): void {
  remember(PREFIX + id, "");
}

export function removeOldLocals(): void {
  for (const [id] of recallAll(PREFIX))
    if (Date.now() - (readLocal(id)?.at ?? 0) > KEPT_MS) removeLocal(id);
}
