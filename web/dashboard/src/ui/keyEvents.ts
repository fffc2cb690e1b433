import type { KeyboardEvent } from "react";
import { isComposing as isOfInputMethod } from "../../../widget/src/ime.ts";

export function isComposing({ nativeEvent }: KeyboardEvent): boolean {
  return isOfInputMethod(nativeEvent);
}

export function isModifiedEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey);
}

export function submitOnModifiedEnter(event: KeyboardEvent) {
  if (!isModifiedEnter(event)) return;
  event.preventDefault();
  event.currentTarget.closest("form")?.requestSubmit();
}

/** A key handler that keeps Escape for a form, so that the page does not go back to the queue. */
export function onEscape(leave: () => void) {
  return (event: KeyboardEvent) => {
    if (event.key !== "Escape" || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    leave();
  };
}
