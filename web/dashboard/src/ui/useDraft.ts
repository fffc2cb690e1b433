import { useState } from "react";
import { recall, remember } from "../../../widget/src/storage.ts";

/** Typed text that outlives navigation and reloads in this tab. Setting it to "" discards it. */
export function useDraft(name: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => recallDraft(name));
  return [
    text,
    (next) => {
      setText(next);
      rememberDraft(name, next);
    },
  ];
}

export function recallDraft(name: string): string {
  return recall(`draft:${name}`, "sessionStorage") ?? "";
}

export function rememberDraft(name: string, text: string): void {
  remember(`draft:${name}`, text, "sessionStorage");
}
