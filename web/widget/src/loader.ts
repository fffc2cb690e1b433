import type { Config } from "./config.ts";
import { type Chunks, CORE_REVISION, type Load } from "./core.ts";

/**
 * Loads the on-demand files from the hub, or else from beside a copy of `widget.js`. It uses
 * `import()`, which inherits our tag's CSP nonce and needs no Trusted Types policy.
 */
export function onDemand({ endpoint, source }: Config): Load {
  let failures = 0;

  async function importFrom<Name extends keyof Chunks>(base: string, name: Name) {
    // A browser remembers a failed import by its URL. A fragment makes a new one for the same file.
    const url = new URL(`widget.${name}.js?v=LOOPBACK_STAMP#${failures}`, base).href;
    return (await import(/* @vite-ignore */ url)) as Chunks[Name];
  }

  const loaded: { [Name in keyof Chunks]?: Promise<unknown> } = {};
  async function load<Name extends keyof Chunks>(name: Name) {
    const chunk = await importFrom(`${endpoint}/`, name)
      .catch(() => importFrom(source, name))
      .catch(() => undefined);
    if (chunk?.CORE_REVISION === CORE_REVISION) return chunk;
    failures++;
    loaded[name] = undefined;
    throw new Error(
      chunk
        ? "This widget.js does not match the hub. Reload the page, or copy widget.full.js afresh."
        : `Start the hub at ${endpoint}, and allow its scripts if the page has a CSP.`,
    );
  }
  return (name) => (loaded[name] ??= load(name)) as Promise<Chunks[typeof name]>;
}
