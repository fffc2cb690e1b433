import { FlattenMap } from "@jridgewell/trace-mapping";
import { isLibrary } from "./location.ts";
import { learnNextRoot, nextMapUrl } from "./next.ts";
import { plainPath, Root } from "./root.ts";
import { Script } from "./script.ts";
import { fileAt, moduleUrl, pathFromRoot, viteBase } from "./vite.ts";

const PATIENCE_MS = 10_000;
const MOST_SCRIPTS = 30;
const SCRIPT_PATH = /\.([cm]?[jt]sx?|vue|svelte)$/;
const MAP_COMMENT = "//# sourceMappingURL=";

/** Fetches a page's scripts with their maps. It lasts for one question, as files change. */
export class Scripts {
  readonly root = new Root();
  readonly viteBase: string | undefined;
  private readonly loading = new Map<string, Promise<Script | undefined>>();

  constructor(
    private readonly page: Document,
    private readonly fetch: typeof window.fetch,
  ) {
    this.viteBase = viteBase(page);
  }

  /** Gives nothing for a library, for another site's script, or where no map can be had. */
  at(url: string): Promise<Script | undefined> {
    if (!this.loading.has(url) && !isLibrary(url) && this.loading.size < MOST_SCRIPTS) {
      this.loading.set(
        url,
        this.load(url).catch(() => undefined),
      );
    }
    return this.loading.get(url) ?? Promise.resolve(undefined);
  }

  /** The module that Vite makes of a file. */
  async of(file: string): Promise<Script | undefined> {
    const script = this.viteBase ? await this.at(moduleUrl(this.viteBase, file)) : undefined;
    const fromRoot = pathFromRoot(script?.code ?? "");
    if (fromRoot) this.root.learn(file, fromRoot);
    return script;
  }

  private async load(url: string): Promise<Script | undefined> {
    const nextMap = nextMapUrl(url, this.page);
    if (nextMap) {
      const map = new FlattenMap(await (await this.get(nextMap)).text());
      return new Script(undefined, map, (source) => this.fileOf(source, url));
    }
    // Logged text can name any URL, and only a script is safe to ask for again.
    if (!SCRIPT_PATH.test(new URL(url).pathname)) return undefined;
    const response = await this.get(url);
    const code = await response.text();
    const comment = code.lastIndexOf(MAP_COMMENT);
    const reference =
      response.headers.get("SourceMap") ??
      (comment < 0 ? undefined : code.slice(comment + MAP_COMMENT.length).split(/\s/, 1)[0]);
    if (!reference) return undefined;

    const isInline = reference.startsWith("data:");
    const mapUrl = isInline ? url : new URL(reference, url).href;
    const json = isInline ? decodeDataUrl(reference) : await (await this.get(mapUrl)).text();
    const fileOf = (source: string) => this.fileOf(source, mapUrl, code);
    return new Script(code, new FlattenMap(json), fileOf, changedSinceLoad(url, response));
  }

  private async get(url: string): Promise<Response> {
    const own = [this.page.baseURI, this.viteBase ?? location.href];
    if (!own.some((each) => new URL(each).origin === new URL(url).origin)) {
      throw new Error(`${url} is another site's.`);
    }
    const response = await this.fetch.call(window, url, {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
    return response;
  }

  private fileOf(source: string, mapUrl: string, code?: string): string {
    if (/^(\/|\[project\]|(?!https?:)[a-z-]+:)/i.test(source) || !mapUrl.startsWith("http")) {
      const file = plainPath(source);
      learnNextRoot(this.root, file, mapUrl, code);
      return file;
    }
    const { pathname } = new URL(source, mapUrl);
    const base = new URL(this.viteBase ?? "/", mapUrl).pathname;
    return fileAt(pathname.slice(pathname.startsWith(base) ? base.length : 1));
  }
}

/** Decoded by hand, because a CSP may forbid fetching a `data:` URL. */
function decodeDataUrl(url: string): string {
  const content = url.slice(url.indexOf(",") + 1);
  if (!/^[^,]*;base64,/.test(url)) return decodeURIComponent(content);
  return new TextDecoder().decode(Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)));
}

function changedSinceLoad(url: string, { headers }: Response): boolean {
  const loadedAt = (performance.getEntriesByName(url)[0] as PerformanceResourceTiming | undefined)
    ?.responseEnd;
  // Both dates are the server's, whose clock may differ, and are cut to whole seconds.
  const age =
    Date.parse(headers.get("Date") ?? "") - Date.parse(headers.get("Last-Modified") ?? "");
  return age + 1000 < performance.now() - (loadedAt ?? 0);
}
