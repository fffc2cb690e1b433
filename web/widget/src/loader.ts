import type { Config } from "./config.ts";
import { type Chunks, CORE_REVISION, type Load } from "./core.ts";

/**
 * Loads the on-demand files from the hub, or else from beside a copy of `widget.js`. It uses
 * `import()`, which inherits our tag's CSP nonce and needs no Trusted Types policy.
 */
export function onDemand({ endpoint, source }: Config): Load {
  const loading: { [Name in keyof Chunks]?: Promise<unknown> } = {};
  let failures = 0;

  async function load(name: keyof Chunks): Promise<unknown> {
    let advice = `Start the hub at ${endpoint}, and allow its scripts in any CSP.`;
    for (const base of [`${endpoint}/`, source]) {
      try {
        // A browser remembers a failed import by its URL. A fragment makes a new URL for the file.
        const { href } = new URL(`widget.${name}.js?v=LOOPBACK_STAMP#${failures}`, base);
        const chunk = (await import(/* @vite-ignore */ href)) as Chunks[typeof name];
        if (chunk.CORE_REVISION === CORE_REVISION) return chunk;
        advice = "This widget.js does not match the hub. Reload, or copy widget.full.js.";
      } catch {
        // The next place may have it.
      }
    }
    failures++;
    loading[name] = undefined;
    throw new Error(advice);
  }

  return (name) => (loading[name] ??= load(name)) as Promise<Chunks[typeof name]>;
}
