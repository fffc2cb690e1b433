// Chooses the parts of an element that will outlast a render, a reload and a build.

const NAMING_ATTRIBUTES = ["data-testid", "data-test", "data-cy", "name"];
/** Digits (a hash, a counter or a position), unspeakable runs of letters, and tools' prefixes. */
const GENERATED = /[^a-zA-Z_-]|^[_-]|[A-Z].?[A-Z]|[^aeiouyA-Z_-]{5}|^(css|sc|svelte|radix|ng)-/;
const STATE = /^(is|has)-|active|selected|current|open|focus|hover|checked|disabled|odd|even$/;

/** Whether a person wrote this id or class. */
export function isAuthored(name: string | null): name is string {
  return !!name && !GENERATED.test(name);
}

/** One compound selector. It holds no page text, and no position but a table's column. */
export function nameOf(element: Element): string {
  const tag = CSS.escape(element.localName);
  // A form's `id` property is its field of that name, if it has one.
  const id = element.getAttribute("id");
  if (isAuthored(id)) return `#${id}`;
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = element.getAttribute(attribute);
    if (isAuthored(value)) return `${tag}[${attribute}="${value}"]`;
  }
  if (tag === "td") return `td:nth-child(${(element as HTMLTableCellElement).cellIndex + 1})`;
  const className = [...element.classList].find((name) => isAuthored(name) && !STATE.test(name));
  return className ? `${tag}.${className}` : tag;
}
