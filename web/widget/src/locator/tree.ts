// Moves through the page as it is drawn: across open shadow roots and same-origin frames.
// Each frame has classes of its own, so `instanceof` is of no use here.

/** The shadow host or the frame that an element is in. */
export function hostOf(element: Element): Element | null | undefined {
  const root = element.getRootNode();
  if (root === document) return undefined;
  return root.nodeType === Node.DOCUMENT_FRAGMENT_NODE
    ? (root as ShadowRoot).host
    : (root as Document).defaultView?.frameElement;
}

export function innerRootOf(host: Element): ShadowRoot | Document | null | undefined {
  return host.shadowRoot ?? (host as HTMLIFrameElement).contentDocument;
}

/** The element and all that it is drawn inside, from the inside out. */
export function lineageOf(element: Element): Element[] {
  const parent = element.assignedSlot ?? element.parentElement ?? hostOf(element);
  return parent ? [element, ...lineageOf(parent)] : [element];
}
