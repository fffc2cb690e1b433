import { isLibrary, nameFromFile, type Origin, type SourceLocation } from "./location.ts";
import { soleLine, type Tag, tagsNamed } from "./markup.ts";
import { isAbsolute, plainPath } from "./root.ts";
import type { Scripts } from "./scripts.ts";

interface Component {
  name?: string;
  __name?: string;
  __file?: string;
  __hmrId?: string;
}

interface Instance {
  type: Component;
  vnode: VNode;
  parent: Instance | null;
}

interface VNode {
  type: string | Component;
  props: Record<string, unknown> | null;
  /** Whose template holds it. For a slot's content, that is not the parent. */
  ctx?: Instance | null;
}

interface Use {
  vnode: VNode;
  author: Component;
  file: string;
}

type VueElement = Element & { __vnode?: VNode; __vueParentComponent?: Instance | null };

// With these in a file, an element can come from a tag of another name, or from none.
const DYNAMIC_TAGS = /<component\b|\sis=|\bh\(|\bcreateVNode\(/i;

export function vueOrigin(element: VueElement): Origin | undefined {
  let vnode = element.__vnode;
  let author = vnode?.ctx ?? element.__vueParentComponent;
  if (!vnode) return undefined;
  const uses: Use[] = [];
  for (; author; vnode = author.vnode, author = vnode.ctx ?? author.parent) {
    uses.push({ vnode, author: author.type, file: plainPath(author.type.__file ?? "") });
  }
  // Some libraries ship a `__file` from the machine that built them, but none is hot-reloadable.
  const isHot = uses.some((use) => use.author.__hmrId);
  const own = uses.filter(
    ({ author, file }) => file && !isLibrary(file) && (isHot ? author.__hmrId : isAbsolute(file)),
  );
  return {
    component: own[0] && nameOf(own[0].author),
    locate: (scripts) => own.map((use) => locate(use, scripts)),
  };
}

/** Vue keeps no lines, so one is given only where a single tag of the template fits. */
async function locate({ vnode, author, file }: Use, scripts: Scripts): Promise<SourceLocation> {
  const text = (await scripts.of(file))?.soleSource()?.text;
  const name = typeof vnode.type === "string" ? vnode.type : nameOf(vnode.type);
  const tags = text && name && !DYNAMIC_TAGS.test(text) ? tagsNamed(name, text) : [];
  const line = soleLine(tags.filter((tag) => couldGive(tag, vnode.props ?? {})));
  return { component: nameOf(author), file, line };
}

function couldGive({ attributes }: Tag, props: Record<string, unknown>): boolean {
  return attributes.every(([name, written]) => {
    // Directives, styles and entities are compiled into something else.
    if (/^(v-|[:@#.]|(style|src|srcset|href|poster)$)/.test(name) || written.includes("&")) {
      return true;
    }
    if (name !== "class") return props[name] === written;
    const classes = typeof props.class === "string" ? props.class.split(/\s+/) : [];
    return written.split(/\s+/).every((each) => !each || classes.includes(each));
  });
}

function nameOf({ name, __name, __file }: Component): string | undefined {
  return name ?? __name ?? (__file && nameFromFile(__file));
}
