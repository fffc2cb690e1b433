// Facts that are read once for a report and again by its replay, which compares them.
import { isSensitive, MASKED_REGION } from "../capture/sensitive.ts";
import { digest } from "../locator/digest.ts";
import { innerRootOf, lineageOf } from "../locator/tree.ts";
import { isVisible } from "../pick/page.ts";
import { HOST_TAG } from "../shield.ts";

const MOST_ELEMENTS = 20_000;
const NOT_CONTENT = `head,script,style,link,${HOST_TAG},${MASKED_REGION}`;

export interface ElementState {
  hidden?: true;
  disabled?: true;
  overflows?: true;
}

export interface PageState {
  /** Stands for the page's markup. It tells whether a fix changed anything at all. */
  digest: string;
  overflows?: true;
}

export function stateOf(element: Element): ElementState {
  const isShown =
    isVisible(element) && element.checkVisibility?.({ opacityProperty: true }) !== false;
  return {
    ...(!isShown && { hidden: true }),
    ...(element.closest(":disabled,[aria-disabled=true],[inert]") && { disabled: true }),
    ...((spills(element) || sticksOut(element)) && { overflows: true }),
  };
}

export function pageState(): PageState {
  const { scrollWidth, clientWidth } = document.documentElement;
  return { digest: pageDigest(), ...(scrollWidth > clientWidth + 1 && { overflows: true }) };
}

/** Whether its content is larger than it, and has neither a scroll bar nor an ellipsis. */
function spills(element: Element): boolean {
  const { overflowX, overflowY, textOverflow, fontSize, webkitLineClamp } =
    getComputedStyle(element);
  const isCutOnPurpose = textOverflow === "ellipsis" && overflowX !== "visible";
  const isWider = element.scrollWidth > element.clientWidth + 1 && !isCutOnPurpose;
  // Letters reach a little beyond a tight line.
  const isTaller =
    element.scrollHeight > element.clientHeight + parseFloat(fontSize) / 2 &&
    !/\d/.test(webkitLineClamp);
  return (isWider && !scrolls(overflowX)) || (isTaller && !scrolls(overflowY));
}

/** Whether it reaches past the side of the block that holds it. */
function sticksOut(element: Element): boolean {
  if (/absolute|fixed/.test(getComputedStyle(element).position)) return false;
  const holder = lineageOf(element).find((outer) => outer !== element && outer.clientWidth > 0);
  return (
    !!holder &&
    spills(holder) &&
    element.getBoundingClientRect().right > holder.getBoundingClientRect().right + 1
  );
}

function scrolls(overflow: string): boolean {
  return /auto|scroll/.test(overflow);
}

function pageDigest(): string {
  const parts: string[] = [];
  let room = MOST_ELEMENTS;

  function read(element: Element): void {
    const isField = element.matches("input,textarea,select");
    if (room-- <= 0 || element.matches(NOT_CONTENT) || (isField && isSensitive(element))) return;
    // An empty list that takes no room is no change to a person.
    if (!element.hasChildNodes() && !element.shadowRoot && !isVisible(element)) return;
    parts.push(element.localName);
    if (isField) parts.push((element as HTMLInputElement).value);
    for (const { name, value } of element.attributes) {
      // A handler is code, which any attempt at a fix changes.
      if (!name.startsWith("on") && value) parts.push(name, value.slice(0, 200));
      else if (!value && name !== "style") parts.push(name);
    }
    for (const child of [...(innerRootOf(element)?.childNodes ?? []), ...element.childNodes]) {
      if (child.nodeType === Node.ELEMENT_NODE) read(child as Element);
      else if (child.nodeType === Node.TEXT_NODE)
        parts.push(child.nodeValue!.trim().slice(0, 2000));
    }
  }

  read(document.documentElement);
  return digest(parts.join(""));
}
