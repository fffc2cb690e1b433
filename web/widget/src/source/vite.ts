// What Vite's dev server reveals about the files behind its modules.
import { isAbsolute } from "./root.ts";

const CLIENT = "@vite/client";
const HOT_UPDATE = "[vite] hot updated";
const LISTED_REQUESTS = 250;

/** The URL that the app's root is served at, if Vite's dev server serves this page's code. */
export function viteBase(page: Document): string | undefined {
  const urls = [...page.scripts].map((script) => script.src);
  // SvelteKit and its kin import the client from a module, not from a tag.
  const requests = page.defaultView?.performance.getEntriesByType("resource") ?? [];
  const client = [...urls, ...requests.map(({ name }) => name)].find((url) => url.endsWith(CLIENT));
  return client?.slice(0, -CLIENT.length);
}

export function moduleUrl(base: string, file: string): string {
  return base + encodeURI(isAbsolute(file) ? `@fs/${file.replace(/^\//, "")}` : file);
}

/** The reverse of `moduleUrl`, for a URL's path below the base. */
export function fileAt(path: string): string {
  return decodeURIComponent(path).replace(/^@fs(\/(?=[a-z]:))?/i, "");
}

/** A module that can be hot-replaced names its own path from the root. */
export function pathFromRoot(code: string): string | undefined {
  return /__vite__createHotContext\("\/(?!@fs\/)([^"?]+)/.exec(code)?.[1];
}

/** Whether the page has since loaded a newer version, which Vite marks with `?t=`. */
export function wasHotReplaced(url: string, laterLog: string[]): boolean {
  const requests = performance.getEntriesByType("resource");
  // Once the browser's list is full, any update may have been of this module.
  if (requests.length >= LISTED_REQUESTS && laterLog.some((line) => line.includes(HOT_UPDATE)))
    return true;
  const versionOf = (each: URL) => Number(each.searchParams.get("t"));
  const ran = new URL(url);
  return requests
    .map(({ name }) => new URL(name))
    .some((loaded) => loaded.pathname === ran.pathname && versionOf(loaded) > versionOf(ran));
}
