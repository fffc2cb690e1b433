export interface Config {
  project: string;
  /** The hub's URL, with no slash at its end. */
  endpoint: string;
}

const DEFAULT_ENDPOINT = "http://127.0.0.1:7077";

/** Reads the widget's own tag. Call it while the script first runs. */
export function readConfig(): Config | undefined {
  // A module script has no `currentScript`.
  const tag =
    document.currentScript ?? document.querySelector<HTMLElement>("script[data-project][src]");
  const project = tag?.dataset.project?.trim();
  if (!tag || !project) return undefined;

  const source = tag instanceof HTMLScriptElement ? tag.src : "";
  // A copy inside an extension or an Electron app has no origin that could be a hub.
  const fallback = /^https?:/.test(source) ? new URL(source).origin : DEFAULT_ENDPOINT;
  const endpoint = new URL(tag.dataset.endpoint || fallback, document.baseURI).href;
  return { project, endpoint: endpoint.replace(/\/+$/, "") };
}
