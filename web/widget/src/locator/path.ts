// Describes the way to an element as steps, from the document inward.
import { nameOf, ROWS, siblingsOf } from "./names.ts";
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
type Tell<Detail> = (node: Element, twins: Element[], isRow: boolean) => Detail;

export function pathTo<Detail>(element: Element, tell: Tell<Detail>): (Step & Partial<Detail>)[] {
  const root = element.getRootNode() as ParentNode;
  const chain = [];
  for (let node: Element | null = element; node; node = node.parentElement) {
    const name = nameOf(node);
    const twins = siblingsOf(node).filter((sibling) => sibling.matches(name));
    chain.push({ node, name, twins, isRow: name[0] !== "#" && isOneOfList(node, twins) });
  }
  const outermostRow = chain.findLastIndex(({ isRow }) => isRow);

  const steps: Step[] = [];
  let css = "";
  let expectedMatches = 1;
  for (const [depth, { node, name, twins, isRow }] of chain.entries()) {
    const needsTelling = isRow || twins.length > 1;
    if (needsTelling || !depth) {
      if (steps[0]) steps[0].css = `:scope > ${css}`;
      steps.unshift({ css: "", ...(needsTelling && tell(node, twins, isRow)) });
      expectedMatches = twins.length;
      css = "";
    }
    const rest = css && ` > ${css}`;
    steps[0]!.css = css = name + rest;

    if (root.querySelectorAll(css).length > expectedMatches) {
      // The top of a shadow root has no parent to be named by.
      if (!node.parentElement) steps[0]!.css = `${name}:not(* *)${rest}`;
    } else if (name[0] === "#" || (depth >= outermostRow && /[.[]/.test(css))) {
      // Bare tags are not enough: one that is alone today will not be tomorrow.
      break;
    }
  }

  const host = hostOf(element);
  if (host) steps[0]!.inside = host.shadowRoot ? "shadow" : "frame";
  return [...(host ? pathTo(host, tell) : []), ...(steps as (Step & Partial<Detail>)[])];
}

/** A row's place says nothing about it. Prose, such as one paragraph among others, is not a row. */
function isOneOfList(node: Element, twins: Element[]): boolean {
  const shapeOf = ({ children }: Element) => [...children].map((child) => child.localName).join();
  const shape = shapeOf(node);
  const isAlike = (twin: Element) =>
    twin !== node && (node.matches("[class],[data-testid]") || shapeOf(twin) === shape);
  const isProse = !shape && !node.matches("div,[data-testid]") && !node.localName.includes("-");
  return node.matches(ROWS) || (!isProse && twins.some(isAlike));
}
