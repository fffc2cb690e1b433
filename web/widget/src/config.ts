export interface Config {
  project: string;
  /** The hub's URL, with no slash at its end. */
  endpoint: string;
  /** The URL of the widget's own script. */
  source: string;
  /** Such as `Alt+Shift+L`, or empty for none. */
  hotkey: string;
  /** Where the button starts: a corner such as `bottom-left`, or `hidden`. */
  button: string;
  /** Only with a public hub: the secrets of this page's reports by id, since storage may be denied. */
  visitorSecrets?: Map<string, string>;
}

declare global {
  /** True in the builds that a public hub serves. Each build holds only its own way to pins. */
  const LOOPBACK_FOR_VISITORS: boolean;
}

const DEFAULT_ENDPOINT = "http://127.0.0.1:7077";

/** Reads the widget's own tag. Call it while the script first runs. */
export function readConfig(): Config | undefined {
  // A module script has no `currentScript`.
  const tag = (document.currentScript ??
    document.querySelector("script[data-project][src]")) as HTMLScriptElement | null;
  const project = tag?.dataset.project?.trim();
  if (!tag || !project) return undefined;

  const { endpoint, hotkey = "Alt+Shift+L", button = "" } = tag.dataset;
  const source = tag.src;
  // A copy inside an extension or an Electron app has no origin that could be a hub.
  const fallback = /^https?:/.test(source) ? new URL(source).origin : DEFAULT_ENDPOINT;
  return {
    project,
    endpoint: new URL(endpoint || fallback, document.baseURI).href.replace(/\/+$/, ""),
    source,
    hotkey: hotkey === "none" ? "" : hotkey,
    button,
  };
}
