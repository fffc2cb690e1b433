import { recall, remember } from "../storage.ts";
import { parseObject } from "../text.ts";
import type { Words } from "./draft.ts";

export interface Kept {
  draftId: string;
  words: Words;
  /** False once the person has put the form aside. */
  isOpen: boolean;
}

/** This tab's unsent words. `sessionStorage` is written at once, so a reload misses no key. */
export class KeptWords {
  private kept?: Kept;
  private readonly key: string;

  constructor(project: string) {
    this.key = `words:${project}`;
    const stored = parseObject(recall(this.key, "sessionStorage") ?? "") as Kept | undefined;
    if (stored?.words) this.kept = stored;
  }

  get(): Kept | undefined {
    return this.kept;
  }

  set(kept: Kept | undefined): void {
    this.kept = kept;
    remember(this.key, kept ? JSON.stringify(kept) : "", "sessionStorage");
  }
}
