import type { Step } from "./path.ts";
import { innerRootOf } from "./tree.ts";

/**
 * Walks a path. `narrow` chooses among what each step's selector matches, and `onHost` hears of
 * each shadow host and frame on the way. An ambiguous path leads nowhere.
 */
export function follow<Each extends Step>(
  path: Each[],
  narrow: (matches: Element[], step: Each) => Element[],
  onHost?: (host: Element) => void,
): Element | undefined {
  try {
    let found: Element[] | undefined;
    for (const step of path) {
      const matches = (found ?? [document]).flatMap((scope: ParentNode) => {
        if (step.inside) onHost?.(scope as Element);
        const root = step.inside ? innerRootOf(scope as Element) : scope;
        return [...(root?.querySelectorAll(step.css) ?? [])];
      });
      found = narrow(matches, step);
    }
    return found?.length === 1 ? found[0] : undefined;
  } catch {
    // Any producer may file an item, so this need not be a path at all.
    return undefined;
  }
}
