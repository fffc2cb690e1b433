// What a report says about the picked elements.
import { TEXT_LIMIT } from "../capture/redact.ts";
import type { Mask } from "../capture/tokens.ts";
import { type Box, boxOf } from "../geometry.ts";
import { selectorFor } from "../locator.ts";
import { clip } from "../text.ts";
import { markupOf } from "./markup.ts";
import { stateOf } from "./state.ts";
import type { Evidence, OtherElement, Picked } from "./types.ts";
import { selectedText, textOf } from "./visible-text.ts";

export const ELEMENT_TEXT_LIMIT = 500;

const ALWAYS_SHOWN = [
  "display",
  "color",
  "background-color",
  "font-family",
  "font-size",
  "font-weight",
  "line-height",
];
/** Shown only where they differ from this. */
export const UNREMARKABLE: Record<string, RegExp> = {
  position: /^static$/,
  "z-index": /^auto$/,
  margin: /^0px$/,
  padding: /^0px$/,
  border: /^0px /,
  "border-radius": /^0px$/,
  gap: /^normal$/,
  "flex-direction": /^row$/,
  "justify-content": /^normal$/,
  "align-items": /^normal$/,
  "grid-template-columns": /^none$/,
  overflow: /^visible$/,
  "text-align": /^start$/,
  "text-overflow": /^clip$/,
  "white-space": /^normal$/,
  opacity: /^1$/,
  visibility: /^visible$/,
  transform: /^none$/,
  "pointer-events": /^auto$/,
};

export function describePicked(
  { element, others, selection, area }: Picked,
  mask: Mask,
): Partial<Evidence["extra"]> {
  return {
    element_html: markupOf(element, mask, TEXT_LIMIT),
    element: {
      text: textOf(element, mask, ELEMENT_TEXT_LIMIT),
      box: rounded(boxOf(element)),
      styles: stylesOf(element),
      state: stateOf(element),
    },
    elements: others?.length ? others.map((other) => describeOther(other, mask)) : undefined,
    selection: selection ? selectedText(selection, element, mask, TEXT_LIMIT) : undefined,
    area: area && rounded(area),
  };
}

function describeOther(element: Element, mask: Mask): OtherElement {
  const selector = selectorFor(element);
  return {
    selector: selector && mask(selector),
    text: textOf(element, mask, ELEMENT_TEXT_LIMIT),
    html: markupOf(element, mask, ELEMENT_TEXT_LIMIT),
    box: rounded(boxOf(element)),
  };
}

function rounded({ x, y, width, height }: Box): Box {
  return {
    x: Math.round(x),
    y: Math.round(y),
    width: Math.round(width),
    height: Math.round(height),
  };
}

function stylesOf(element: Element): Record<string, string> {
  const computed = getComputedStyle(element);
  const styles: Record<string, string> = {};
  for (const name of [...ALWAYS_SHOWN, ...Object.keys(UNREMARKABLE)]) {
    const value = computed.getPropertyValue(name);
    if (value && !UNREMARKABLE[name]?.test(value)) styles[name] = clip(value, 120);
  }
  return styles;
}
