import type { ItemType, Severity } from "@loopback/api";
import { randomKey } from "@loopback/api/idempotency";
import { parseObject } from "../../../widget/src/text.ts";
import { createStore } from "../ui/store.ts";
import { recallDraft, rememberDraft } from "../ui/useDraft.ts";

const NAME = "new-item";

export interface Draft {
  /** Undefined until it is typed, so that the page's project can stand in. */
  project?: string;
  type: ItemType;
  severity: Severity;
  title: string;
  body: string;
  route: string;
  /** Sent as the `Idempotency-Key`, so a second try after a lost answer files nothing new. */
  key: string;
}

/** Lives outside the form, since an answer may come after the form has closed. */
export const draft = createStore<Draft>({ ...blank(), ...parseObject(recallDraft(NAME)) });

export function editDraft(change: Partial<Draft>): void {
  draft.set({ ...draft.get(), ...change });
  rememberDraft(NAME, JSON.stringify(draft.get()));
}

export function discardDraft(): void {
  draft.set(blank());
  rememberDraft(NAME, "");
}

function blank(): Draft {
  return { type: "ui", severity: "p2", title: "", body: "", route: "", key: randomKey() };
}
