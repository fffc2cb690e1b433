// Builds elements without markup: text stays text, and Trusted Types have nothing to refuse.
import { listen } from "../contain.ts";
import { isComposing } from "../ime.ts";

export type Child = Node | string | false | undefined;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

export function button(
  attributes: Record<string, string>,
  onPress: () => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, ...children);
  listen(element, "click", onPress);
  return element;
}

export function link(href: string, className: string, ...children: Child[]): HTMLAnchorElement {
  return el("a", { href, class: className, target: "_blank", rel: "noreferrer" }, ...children);
}

export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export function onEscape(element: Element, listener: () => void): void {
  listen<KeyboardEvent>(element, "keydown", (event) => {
    if (event.key === "Escape" && !isComposing(event)) listener();
  });
}
