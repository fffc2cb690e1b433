// Describes the way to an element as steps, from the document inward.
import { nameOf } from "./names.ts";
import { hostOf } from "./tree.ts";

export interface Step {
  /** Looked up inside what the step before it found. */
  css: string;
  /** Set when that is a shadow host or a frame, to be entered. */
  inside?: "shadow" | "frame";
  /** Marks that the element must have, to tell it from the others that `css` matches. */
  has?: string[];
}

/** Says what sets a node apart from its twins: itself and the siblings of the same name. */
type Tell<Detail> = (node: Element, twins: Element[]) => Detail;

const ROWS = "li,tr,article,[role=row],[role=listitem],[role=option]";

export function pathTo<Detail>(element: Element, tell: Tell<Detail>): (Step & Partial<Detail>)[] {
  const root = element.getRootNode() as ParentNode;
  const chain: Element[] = [];
  for (let node: Element | null = element; node; node = node.parentElement) chain.push(node);
  const outermostRow = chain.findLastIndex(isRow);

  const steps: Step[] = [];
  let css = "";
  let outermostTold: Element[] = [element];
  for (const [depth, node] of chain.entries()) {
    const name = nameOf(node);
    const twins = siblingsOf(node).filter((sibling) => sibling.matches(name));
    const isTold = twins.length > 1 || (name[0] !== "#" && isRow(node));
    if (isTold || !depth) {
      if (steps[0]) steps[0].css = `:scope > ${css}`;
      steps.unshift({ css: "", ...(isTold && tell(node, twins)) });
      outermostTold = twins;
      css = "";
    }
    steps[0]!.css = css = css ? `${name} > ${css}` : name;

    // A bare tag that is alone today will not be tomorrow.
    const isNamed = /[#.[]/.test(css);
    if (!isNamed || (depth < outermostRow && name[0] !== "#")) continue;
    if (root.querySelectorAll(css).length <= outermostTold.length) break;
  }

  const host = hostOf(element);
  if (host) steps[0]!.inside = host.shadowRoot ? "shadow" : "frame";
  return [...(host ? pathTo(host, tell) : []), ...(steps as (Step & Partial<Detail>)[])];
}

/** Whether it is one of a list, even a list of one. Its place then says nothing about it. */
export function isRow(node: Element): boolean {
  const shapeOf = ({ children }: Element) => [...children].map((child) => child.localName).join();
  const name = nameOf(node);
  const shape = shapeOf(node);
  const isAlike = (other: Element) =>
    other !== node &&
    other.localName === node.localName &&
    (name.includes("[data-") ? other.matches(name) : shapeOf(other) === shape);
  if (node.matches(ROWS)) return true;
  return /^(div|section)$|-/.test(node.localName) || (shape && node.localName !== "td")
    ? siblingsOf(node).some(isAlike)
    : false;
}

function siblingsOf(node: Element): Element[] {
  return [...(node.parentNode?.children ?? [node])];
}
