// What Next.js's dev server reveals about code that the browser has no file for.
import type { LogAround } from "./frames.ts";
import type { Root } from "./root.ts";

// React replays a server component's stack under such a URL, with a counter after the real one.
const SERVER_FRAME = /^(?:about|rsc):\/\/React\/[^/]+\/(.+?)(?:\?\d+)?$/;

/** Where Next.js serves the map of a server chunk, or of a module that webpack evaluated. */
export function nextMapUrl(url: string, page: Document): string | undefined {
  const onServer = SERVER_FRAME.exec(url)?.[1];
  const file = onServer ? decodeURI(onServer) : url.startsWith("webpack-internal:") && url;
  const runtime = [...page.scripts].find(({ src }) => src.includes("/_next/"));
  if (!file || !runtime) return undefined;
  return `${runtime.src.split("/_next/")[0]}/__nextjs_source-map?filename=${encodeURIComponent(file)}`;
}

/** Whether the code was replaced after an error, or at a time that the log no longer tells. */
export function mayBeRefreshed({ earlier, later }: LogAround): boolean {
  const announces = (line: string) => line.includes("[Fast Refresh]");
  const isUpdated = performance
    .getEntriesByType("resource")
    .some(({ name }) => name.includes("hot-update"));
  return later.some(announces) || (isUpdated && !earlier.some(announces));
}

/** Turbopack's maps hold absolute paths, and its chunks name the same files from the root. */
export function learnNextRoot(root: Root, file: string, url: string, code = ""): void {
  const [, folder] = /file:\/\/(.+\/)\.next\//.exec(url) ?? [];
  const afterFolder = folder && file.split(decodeURI(folder).replace(/^\/(?=\w:)/, ""))[1];
  const afterLayer = /webpack-internal:.*?\/\.\/([^?]+)/.exec(url)?.[1];
  const named = [...code.matchAll(/"\[project\]\/([^"]+?)(?: \[|")/g)].map((match) => match[1]);
  for (const path of [afterFolder, afterLayer, ...named]) {
    if (path) root.learn(file, path);
  }
}
