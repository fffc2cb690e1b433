import type { Step } from "./path.ts";
import { innerRootOf } from "./tree.ts";

/**
 * Walks a path. `narrow` chooses among what each step's selector matches, and `onRoot` hears of
 * each shadow root and frame that is entered. An ambiguous path leads nowhere.
 */
export function follow<Each extends Step>(
  path: Each[],
  narrow: (matches: Element[], step: Each) => Element[],
  onRoot?: (root: ShadowRoot | Document) => void,
): Element | undefined {
  try {
    let found: ParentNode[] = [document];
    for (const step of path) {
      const matches = found.flatMap((scope) => {
        const root = step.inside && innerRootOf(scope as Element);
        if (root) onRoot?.(root);
        return [...((step.inside ? root : scope)?.querySelectorAll(step.css) ?? [])];
      });
      found = narrow(matches, step);
    }
    return path.length && found.length === 1 ? (found[0] as Element) : undefined;
  } catch {
    // Any producer may file an item, so this need not be a path at all.
    return undefined;
  }
}
