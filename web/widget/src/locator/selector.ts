// Plain CSS names for an element, for people and agents to read.
import { isAuthored, nameOf, siblingsOf } from "./names.ts";
import { hostOf } from "./tree.ts";

const SELECTOR_LIMIT = 500;

/** The shortest selector that matches it alone today. `>>>` enters a shadow root or a frame. */
export function selectorFor(element: Element): string | undefined {
  const parts: string[] = [];
  for (let node: Element | null | undefined = element; node; node = hostOf(node)) {
    parts.unshift(selectorInRoot(node));
  }
  const selector = parts.join(" >>> ");
  // A selector that was cut short would name some other element.
  return selector.length <= SELECTOR_LIMIT ? selector : undefined;
}

/** A short name for people, such as `button#pay`. */
export function labelFor(element: Element): string {
  const id = element.getAttribute("id");
  if (isAuthored(id)) return `${element.localName}#${id}`;
  const className = [...element.classList].find(isAuthored);
  return element.localName + (className ? `.${className}` : "");
}

function selectorInRoot(element: Element): string {
  const root = element.getRootNode() as ParentNode;
  let selector = "";
  for (let node: Element | null = element; node; node = node.parentElement) {
    selector = nameAmongSiblings(node) + (selector && ` > ${selector}`);
    if (root.querySelectorAll(selector).length === 1) break;
  }
  return selector;
}

function nameAmongSiblings(element: Element): string {
  const name = nameOf(element);
  const siblings = siblingsOf(element);
  if (siblings.every((sibling) => sibling === element || !sibling.matches(name))) return name;
  const sameTag = siblings.filter((sibling) => sibling.localName === element.localName);
  return `${name}:nth-of-type(${sameTag.indexOf(element) + 1})`;
}
