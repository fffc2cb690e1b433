import type { Mask } from "../capture/tokens.ts";
import { lineageOf } from "../locator/tree.ts";
import { clip, parseObject } from "../text.ts";

const ATTRIBUTE = "data-loopback-context";
const CONTEXT_LIMIT = 16_000;

/** The app's own note on what produced the element, such as an AI run's id and model. */
export function contextOf(element: Element, mask: Mask): object | undefined {
  const context = lineageOf(element)
    .find((each) => each.hasAttribute(ATTRIBUTE))
    ?.getAttribute(ATTRIBUTE);
  if (context == null) return undefined;
  const raw = clip(mask(context), CONTEXT_LIMIT);
  return parseObject(raw) ?? { raw };
}
