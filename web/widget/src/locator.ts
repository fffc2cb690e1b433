// Names an element so that it can be found again, and finds it.

const SELECTOR_LIMIT = 500;
const NAMING_ATTRIBUTES = ["data-testid", "data-test", "data-cy", "name", "aria-label"];

/** The shortest selector, built from the element upward, that matches it alone. */
export function selectorFor(element: Element): string | undefined {
  let selector = "";
  for (let node: Element | null = element; node; node = node.parentElement) {
    selector = stepFor(node) + (selector && ` > ${selector}`);
    // A selector that was cut short would name some other element.
    if (selector.length > SELECTOR_LIMIT) return undefined;
    const matches = document.querySelectorAll(selector);
    if (matches.length === 1 && matches[0] === element) return selector;
  }
  return undefined;
}

export function locate(selector: string | undefined): Element | undefined {
  try {
    return (selector && document.querySelector(selector)) || undefined;
  } catch {
    // Any producer may file an item, so this need not be a selector at all.
    return undefined;
  }
}

/** A short name for people, such as `button#pay`. */
export function labelFor(element: Element): string {
  if (isAuthored(element.id)) return `${element.localName}#${element.id}`;
  const className = [...element.classList].find(isAuthored);
  return element.localName + (className ? `.${className}` : "");
}

/** Tells an element from its siblings, by the most durable thing that does. */
function stepFor(element: Element): string {
  const tag = CSS.escape(element.localName);
  const candidates = isAuthored(element.id) ? [`#${element.id}`] : [];
  for (const name of NAMING_ATTRIBUTES) {
    const value = element.getAttribute(name);
    if (value && /^[^"\\\p{Cc}]{1,60}$/u.test(value)) candidates.push(`${tag}[${name}="${value}"]`);
  }
  // Later classes tend to be states, such as `active`, that will not last.
  const className = [...element.classList].find(isAuthored);
  if (className) candidates.push(`${tag}.${className}`);
  candidates.push(tag);

  const siblings = [...(element.parentElement?.children ?? [element])];
  const isDistinct = (step: string) => siblings.every((s) => s.matches(step) === (s === element));
  const position = siblings.filter((s) => s.localName === element.localName).indexOf(element) + 1;
  return candidates.find(isDistinct) ?? `${tag}:nth-of-type(${position})`;
}

/** Whether a person wrote this id or class. Generated ones change with the next build or render. */
function isAuthored(name: unknown): boolean {
  // A form's `id` is its field of that name, if it has one.
  if (typeof name !== "string") return false;
  return /^[a-z][\w-]*$/i.test(name) && !/\d[a-z]|^(css|sc|svelte|radix|headlessui)-/i.test(name);
}
