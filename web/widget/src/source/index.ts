// From an element or a stack to the app's source. A wrong line is worse than none, and no
// failure here may hold up a report: these functions give less instead of throwing.
import { isLibrary, type Origin, type SourceLocation } from "./location.ts";
import { reactOrigin } from "./react/index.ts";
import { Scripts } from "./scripts.ts";
import { mapFrame } from "./stacks.ts";
import { svelteOrigin } from "./svelte.ts";
import { vueOrigin } from "./vue.ts";

export type { SourceLocation };

const MOST_LOCATIONS = 8;

/** The app's own component that rendered the element. */
export function componentName(element: Element): string | undefined {
  return originOf(element)?.origin.component;
}

/** Where the element is written, then where each enclosing component is used. */
export async function sourceOf(
  element: Element,
  fetch: typeof window.fetch,
): Promise<SourceLocation[]> {
  const found = originOf(element);
  if (!found) return [];
  const scripts = new Scripts(found.page, fetch);
  const results = await Promise.allSettled(found.origin.locate(scripts));

  const locations = new Map<string, SourceLocation>();
  for (const result of results) {
    if (result.status === "rejected" || !result.value || isLibrary(result.value.file)) continue;
    const { component, line } = result.value;
    const file = scripts.root.relative(result.value.file);
    // A recursive component would repeat itself.
    locations.set(`${file}:${line}`, {
      ...(component && { component }),
      file,
      ...(line && { line }),
    });
  }
  return [...locations.values()].slice(0, MOST_LOCATIONS);
}

/** Rewrites the stack frames in console lines to `file:line:column`, where it can. */
export function mapStacks(lines: string[], fetch: typeof window.fetch): Promise<string[]> {
  const scripts = new Scripts(document, fetch);
  const mapLine = async (line: string, index: number) => {
    const log = { earlier: lines.slice(0, index), later: lines.slice(index + 1) };
    const rows = line.split("\n").map((row) => mapFrame(row, log, scripts).catch(() => row));
    return (await Promise.all(rows)).join("\n");
  };
  return Promise.all(lines.map(mapLine));
}

/** Markup that no framework made, such as `innerHTML`, belongs to the nearest that one did. */
function originOf(element: Element): { origin: Origin; page: Document } | undefined {
  try {
    for (let each: Element | undefined = element; each; each = enclosing(each)) {
      const origin = reactOrigin(each) ?? vueOrigin(each) ?? svelteOrigin(each);
      if (origin) return { origin, page: each.ownerDocument };
    }
  } catch {
    // These are private fields, which a framework's next version may shape otherwise.
  }
  return undefined;
}

function enclosing(element: Element): Element | undefined {
  const { parentElement, parentNode, ownerDocument } = element;
  const host = (parentNode as Partial<ShadowRoot> | null)?.host;
  return parentElement ?? host ?? ownerDocument.defaultView?.frameElement ?? undefined;
}
