// The tree as it is rendered. Nodes may be a frame's, so `instanceof` is of no use.

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

export function isTag<Name extends keyof HTMLElementTagNameMap>(
  element: Element,
  name: Name,
): element is HTMLElementTagNameMap[Name] {
  return element.localName === name;
}

export function isSvg(element: Element): boolean {
  return element.namespaceURI === "http://www.w3.org/2000/svg";
}

export function renderedChildren(element: Element): ArrayLike<Node> & Iterable<Node> {
  if (isTag(element, "details") && !element.open) {
    return element.querySelectorAll(":scope > summary:first-of-type");
  }
  const assigned = isTag(element, "slot") ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
}

export function isInTopLayer(element: Element): boolean {
  const isPopover = "popover" in element && element.hasAttribute("popover");
  return element.matches(isPopover ? ":popover-open" : "dialog:modal");
}

/** A list item's number, which its copy cannot count when those before it are left out. */
export function numberOf(item: HTMLLIElement): number {
  const list = item.parentElement;
  if (item.value || !list || !isTag(list, "ol")) return item.value;
  const index = Array.prototype.indexOf.call(list.children, item);
  if (!list.reversed) return list.start + index;
  return (list.hasAttribute("start") ? list.start : list.children.length) - index;
}

export function rangeOver(node: Node): Range {
  const range = node.ownerDocument!.createRange();
  range.selectNode(node);
  return range;
}
