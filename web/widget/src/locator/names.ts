// Chooses the parts of an element that will outlast a render, a reload and a build.

/** Elements that are one of a list, even when they are its only one. */
export const ROWS =
  "li,tr,[role=row],[role=listitem],[role=option],[data-testid$=row],[data-testid$=item]";

const NAMING_ATTRIBUTES = ["data-testid", "data-test", "data-cy", "name"];
/** Digits (a hash, a counter or a position), unspeakable runs of letters, and tools' prefixes. */
const GENERATED = /[^a-zA-Z_-]|^[_-]|[A-Z].?[A-Z]|[^aeiouyA-Z_-]{5}|^(css|sc|svelte|radix|ng)-/;
const STATE = /^(is|has)-|active|select|current|open|focus|checked|disabled|^odd|^even$/;

/** Whether a person wrote this id or class. */
export function isAuthored(name: string | null): name is string {
  return !!name && !GENERATED.test(name);
}

export function siblingsOf(element: Element): Element[] {
  return [...(element.parentNode?.children ?? [element])];
}

/** One compound selector. It holds no page text, and no position but a table's column. */
export function nameOf(element: Element): string {
  const tag = CSS.escape(element.localName);
  // A form's `id` property is its field of that name, if it has one.
  const id = element.getAttribute("id");
  // A random id can pass for a word, but not all of its batch will.
  const isOfBatch = (other: Element) => other.id.length === id!.length && !isAuthored(other.id);
  const root = element.getRootNode() as ParentNode;
  if (isAuthored(id) && ![...root.querySelectorAll(tag)].some(isOfBatch)) return `#${id}`;

  for (const attribute of NAMING_ATTRIBUTES) {
    const value = element.getAttribute(attribute);
    if (isAuthored(value)) return `${tag}[${attribute}="${value}"]`;
  }
  if (tag === "td") return `td:nth-child(${siblingsOf(element).indexOf(element) + 1})`;
  // A class that only some rows have is a state.
  const peers = element.matches(ROWS) ? siblingsOf(element) : [];
  const className = [...element.classList].find(
    (name) => isAuthored(name) && !STATE.test(name) && peers.every((p) => p.matches(`.${name}`)),
  );
  return className ? `${tag}.${className}` : tag;
}
