// The app's elements as they are drawn, through open shadow roots and same-origin frames.
import { innerRootOf, lineageOf } from "../locator/tree.ts";
import { HOST_TAG } from "../shield.ts";

export const CONTROLS =
  "a[href],button,input,select,textarea,summary,[tabindex]:not([tabindex='-1']),[contenteditable],[role=button],[role=option],[role=tab],[role^=menuitem]";

export function childrenOf(element: Element): Element[] {
  const slotted = element.localName === "slot" && (element as HTMLSlotElement).assignedElements();
  const children = slotted && slotted.length ? slotted : (innerRootOf(element) ?? element).children;
  return [...children].filter(({ localName }) => localName !== HOST_TAG);
}

/** All that lies inside an element, in reading order. A drawing counts as one. */
export function* descendantsOf(element: Element): Generator<Element> {
  for (const child of childrenOf(element)) {
    yield child;
    if (child.localName !== "svg") yield* descendantsOf(child);
  }
}

export function framesOfPage(): HTMLIFrameElement[] {
  return [...descendantsOf(document.documentElement)].filter(
    (element): element is HTMLIFrameElement => element.matches("iframe,embed,object"),
  );
}

export function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  // Text for screen readers alone is a pixel wide.
  return width * height > 1 && element.checkVisibility?.({ visibilityProperty: true }) !== false;
}

export function isOurs(element: Element): boolean {
  return lineageOf(element).some(({ localName }) => localName === HOST_TAG);
}

/** The app's element that has the focus, if any has. */
export function focusedElement(): HTMLElement | undefined {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = innerRootOf(inner)?.activeElement ?? null) {
    focused = inner;
  }
  if (!focused || focused === document.body || isOurs(focused)) return undefined;
  return focused as HTMLElement;
}
