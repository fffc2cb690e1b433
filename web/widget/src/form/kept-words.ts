import { noteFault } from "../contain.ts";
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
    this.key = `loopback:words:${project}`;
    try {
      const stored = parseObject(sessionStorage.getItem(this.key) ?? "") as Kept | undefined;
      if (stored?.words) this.kept = stored;
    } catch (fault) {
      noteFault(fault);
    }
  }

  get(): Kept | undefined {
    return this.kept;
  }

  set(kept: Kept | undefined): void {
    this.kept = kept;
    try {
      if (kept) sessionStorage.setItem(this.key, JSON.stringify(kept));
      else sessionStorage.removeItem(this.key);
    } catch (fault) {
      noteFault(fault);
    }
  }
}
