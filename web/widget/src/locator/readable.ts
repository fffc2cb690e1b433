// The locator of a recorded step, which a replay follows and a person can read.
import { MASKED_REGION } from "../capture/sensitive.ts";
import { follow } from "./follow.ts";
import { marksOf, tellApart } from "./marks.ts";
import { pathTo, type Step } from "./path.ts";
import { lineageOf } from "./tree.ts";

export interface Locator {
  /** `nth` counts from 0 among the matches that `has` leaves, and is set only if it leaves several. */
  path: (Step & { nth?: number })[];
  tag: string;
  /** Its `type` attribute. */
  type?: string;
  /** As the page states it. `withRole` adds the implied one, which can wait for a report. */
  role?: string;
  /** Its label or its own text. */
  name?: string;
}

export function locatorFor(element: Element): Locator {
  const path = pathTo(element, (node, twins) => {
    const { has, alike } = tellApart(
      marksOf(node),
      twins.filter((twin) => twin !== node),
    );
    const nth = twins.filter((twin) => twin === node || alike.includes(twin)).indexOf(node);
    return alike.length ? { has, nth } : { has };
  });
  const textOf = (source: Element) => [...marksOf(source)].find(([mark]) => mark[0] !== "[")?.[0];
  const label = (element as HTMLInputElement).labels?.[0];
  const isField = element.matches("select,textarea,[contenteditable]");
  return {
    path,
    tag: element.localName,
    type: element.getAttribute("type") ?? undefined,
    role: element.getAttribute("role") ?? undefined,
    name: lineageOf(element).some((node) => node.matches(MASKED_REGION))
      ? undefined
      : (element.getAttribute("aria-label") ??
        (label ? textOf(label) : isField ? undefined : textOf(element)) ??
        element.getAttribute("placeholder") ??
        undefined),
  };
}

export function locate({ path }: Locator): Element | undefined {
  return follow(path, (matches, { has = [], nth }) => {
    const marked = matches.filter((match) => has.every((mark) => marksOf(match).has(mark)));
    return nth === undefined ? marked : marked.slice(nth, nth + 1);
  });
}
