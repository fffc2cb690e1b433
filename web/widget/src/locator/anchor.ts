// Describes a pin's element. Unlike a step's locator it holds no page text, and never trusts order.
import { digest, digestOfRest } from "./digest.ts";
import { BADGE, marksOf, RANK, tellApart } from "./marks.ts";
import { pathTo, type Step } from "./path.ts";

const LONGEST_JSON = 2000;
const MOST_EXTRA_MARKS = 4;

export interface AnchorStep extends Step {
  /** Further marks that were its alone. They settle a tie, and expose a mark that changed rows. */
  also?: string[];
  /** Its place among its twins and a digest of the others, to know it once it has been reworded. */
  among?: [place: number, rest: string];
  /** One of a list, where a new row may take an old one's place. */
  row?: boolean;
}

export function anchorFor(element: Element): { path: AnchorStep[] } {
  const path = pathTo(element, describe);
  // It may have look-alikes later.
  path.at(-1)!.also ??= extraMarks(element, []);
  // Part of a path could lead to some other element.
  return { path: JSON.stringify({ path }).length <= LONGEST_JSON ? path : [] };
}

function describe(
  node: Element & { [BADGE]?: string },
  twins: Element[],
  row: boolean,
): Omit<AnchorStep, "css"> {
  const rivals = twins.filter((twin) => twin !== node);
  const { has, alike } = tellApart(node, rivals);
  if (alike.length) return { has: [digest((node[BADGE] ??= `[badge="${Math.random()}"]`))] };

  const place = twins.indexOf(node);
  return {
    has: has.map(digest),
    also: extraMarks(node, [...has, ...rivals.flatMap((rival) => [...marksOf(rival).keys()])]),
    // With no other row to stand by, one row looks like any that replaces it.
    among: rivals.length ? [place, digestOfRest(twins, place)] : undefined,
    row,
  };
}

function extraMarks(node: Element, taken: string[]): string[] {
  return [...marksOf(node)]
    .filter(([mark, rank]) => rank <= RANK.attribute && !taken.includes(mark))
    .sort((a, b) => a[1] - b[1])
    .slice(0, MOST_EXTRA_MARKS)
    .map(([mark]) => digest(mark));
}
