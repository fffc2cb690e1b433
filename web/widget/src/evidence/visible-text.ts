// Reads what a person sees of an element, without its secrets.
import { isSensitive, MASKED_REGION, valueOf } from "../capture/sensitive.ts";
import { type Mask, MASK } from "../capture/tokens.ts";
import { HOST_TAG } from "../shield.ts";
import { clip } from "../text.ts";

/** More is read than is kept, so that a secret lying across the cut is still whole when masked. */
const READ_MARGIN = 1000;

export function textOf(root: Element, mask: Mask, limit: number): string {
  let text = "";

  function read(element: Element): void {
    const { display } = getComputedStyle(element);
    if (display === "none" || element.localName === HOST_TAG) return;
    const gap = display === "inline" && element.localName !== "br" ? "" : " ";
    text += gap;
    if (isSensitive(element)) text += MASK;
    else if (element.matches("input,textarea,select"))
      text += element === root ? shownIn(element) : "";
    else {
      for (const child of renderedChildrenOf(element)) {
        if (text.length > limit + READ_MARGIN) return;
        if (child.nodeType === Node.ELEMENT_NODE) read(child as Element);
        else if (child.nodeType === Node.TEXT_NODE)
          text += mask(child.nodeValue!).replace(/\s+/g, " ");
      }
    }
    text += gap;
  }

  read(root);
  return clip(mask(text).replace(/\s+/g, " ").trim(), limit);
}

/** A selection can begin or end inside a masked region, so it is masked word by word. */
export function selectedText(
  selection: string,
  element: Element,
  mask: Mask,
  limit: number,
): string {
  if (isSensitive(element)) return MASK;
  const page = element.ownerDocument;
  const withheld = [...page.querySelectorAll(MASKED_REGION)]
    .filter((region) => element.contains(region) || page.getSelection()?.containsNode(region, true))
    .map((region) => region.textContent)
    .join(" ");
  const pieces = mask(selection).split(MASK);
  const shown = pieces.map((piece) =>
    piece.replace(/[\p{L}\p{N}]+/gu, (word) => (withheld.includes(word) ? MASK : word)),
  );
  return clip(shown.join(MASK), limit);
}

function shownIn(field: Element): string {
  const { selectedOptions } = field as Partial<HTMLSelectElement>;
  return selectedOptions
    ? [...selectedOptions].map(({ label }) => label).join(", ")
    : valueOf(field);
}

function renderedChildrenOf(element: Element): Iterable<Node> {
  const slotted = (element as Partial<HTMLSlotElement>).assignedNodes?.();
  return slotted?.length ? slotted : (element.shadowRoot ?? element).childNodes;
}
