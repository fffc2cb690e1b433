import { contained, listen } from "../contain.ts";
import { innerRootOf } from "../locator/tree.ts";

/** Events after which things may have moved, though no node has changed. */
const REFLOW_EVENTS = ["load", "transitionend", "animationend", "toggle", "change"];

export interface LayoutWatch {
  /** Watches inside a shadow host or a frame too, since no change there is heard outside. */
  enter(this: void, host: Element): void;
  stop(): void;
}

/** Tells when elements may have moved, come or gone. Nothing runs on a page that is still. */
export function watchLayout(onChange: () => void, onScroll: (event: Event) => void): LayoutWatch {
  const watching = new AbortController();
  const options = { capture: true, passive: true, signal: watching.signal };
  const watched = new WeakSet<Node>();
  const changed = contained(onChange);
  const mutations = new MutationObserver(changed);
  const sizes = new ResizeObserver(changed);

  function watch(root: Document | ShadowRoot): void {
    if (watched.has(root)) return;
    watched.add(root);
    listen(root, "scroll", onScroll, options);
    for (const type of REFLOW_EVENTS) listen(root, type, changed, options);
    mutations.observe(root, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  }

  watch(document);
  listen(window, "resize", changed, options);
  listen(document.fonts, "loadingdone", changed, options);
  sizes.observe(document.documentElement);

  return {
    enter(host) {
      const root = innerRootOf(host);
      if (root) watch(root);
      // A component gets its shadow root when its script arrives, which no observer reports.
      else if (!host.matches(":defined") && !watched.has(host)) {
        watched.add(host);
        void customElements.whenDefined(host.localName).then(changed, changed);
      }
    },
    stop() {
      watching.abort();
      mutations.disconnect();
      sizes.disconnect();
    },
  };
}
