import { useState } from "react";

/** Typed text that outlives navigation and reloads in this tab. Setting it to "" discards it. */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = `loopback:draft:${name}`;
  const [text, setText] = useState(() => recall(key));
  return [
    text,
    (next) => {
      setText(next);
      remember(key, next);
    },
  ];
}

function recall(key: string): string {
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

function remember(key: string, text: string) {
  try {
    if (text) sessionStorage.setItem(key, text);
    else sessionStorage.removeItem(key);
  } catch {
    // Where storage is blocked or full, the draft lasts as long as its form.
  }
}
