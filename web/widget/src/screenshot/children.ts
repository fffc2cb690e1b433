// Lists the boxes directly inside an element, and tells how they are laid out.
import type { Box } from "../geometry.ts";
import type { Sight } from "./sight.ts";
import { isElement, isText, renderedChildren } from "./tree.ts";

/** With more children than this, only those in sight are looked at closely. */
const CROWD = 200;
/** Up to this many blocks are worth copying whole, in sight or not. */
const FEW = 8;

export interface Child {
  node: Element | Text;
  style?: CSSStyleDeclaration;
}

export async function childrenOf(
  parent: Element,
  sight: Sight,
  region: Box,
  isSensitive: (element: Element) => boolean,
): Promise<{ children: Child[]; isCrowded: boolean }> {
  const isFolded = getComputedStyle(parent).contentVisibility === "hidden";
  const nodes = isFolded ? [] : renderedChildren(parent);
  const isThinned = nodes.length > CROWD;
  const found = { children: [] as Child[], isCrowded: isThinned };
  let followsKept = false;
  for (const node of nodes) {
    if (!isText(node) && !isElement(node)) continue;
    const isSpacing = isText(node) ? !node.data.trim() : node.localName === "br";
    if (isThinned && !isSpacing) followsKept = await sight.reaches(node, region);
    if (isThinned && !followsKept) continue;

    const style = isElement(node) ? getComputedStyle(node) : undefined;
    if (isElement(node) && style?.display === "contents") {
      // It has no box to cover, so what it holds is left out.
      if (isSensitive(node)) continue;
      const inner = await childrenOf(node, sight, region, isSensitive);
      found.children.push(...inner.children);
      found.isCrowded ||= inner.isCrowded;
    } else if (style?.display !== "none") found.children.push({ node, style });
  }
  return found;
}

/** An inline element around blocks, as custom elements and links often are, counts as a block. */
export function isInline({ node, style }: Child): boolean {
  if (!style || isText(node)) return true;
  if (!/^(inline|ruby|math)/.test(style.display)) return false;
  if (style.display !== "inline" || node.localName === "svg") return true;
  return Array.from(renderedChildren(node))
    .slice(0, CROWD)
    .filter(isElement)
    .every((child) => {
      const inner = { node: child, style: getComputedStyle(child) };
      return inner.style.display === "none" || isOutOfFlow(inner.style.position) || isInline(inner);
    });
}

/** Whether its children are blocks that can all be measured. */
export function needsBoard(
  parent: Element,
  style: CSSStyleDeclaration,
  children: Child[],
): boolean {
  const hasText = children.some(({ node }) => isText(node) && node.data.trim());
  if (hasText && /flex|grid|box/.test(style.display)) return false;
  const blocks = children.filter(
    (child) => !isInline(child) && !isOutOfFlow(child.style!.position),
  );
  const floats = blocks.filter((child) => child.style!.float !== "none");
  // Text wraps round a float only while the two share a flow.
  const wraps =
    floats.some(({ node }) => node.nodeName === "IMG" || hasText) && blocks.length <= FEW;
  const hasMarker = style.display === "list-item" && style.listStyleType !== "none";
  const hasLegend = parent.localName === "fieldset";
  return blocks.length > 0 && !wraps && !hasMarker && !hasLegend && !hasGeneratedContent(parent);
}

function hasGeneratedContent(element: Element): boolean {
  return ["::before", "::after"].some((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const isAbsent = style.content === "none" || style.display === "none";
    return !isAbsent && !isOutOfFlow(style.position) && style.height !== "0px";
  });
}

export function isOutOfFlow(position: string): position is "absolute" | "fixed" {
  return position === "absolute" || position === "fixed";
}
