// What the first load hands to the files that load later. They share no module state with it.
import type { Item } from "@loopback/api";
import type { Recorder } from "./capture/recorder.ts";
import type { Config } from "./config.ts";
import type { HubClient } from "./hub.ts";
import type { PinLayer } from "./pins/layer.ts";
import type { PinStore } from "./pins/store.ts";
import type { Shield } from "./shield.ts";
import type { Launcher } from "./ui/launcher.ts";
import type { Surface } from "./ui/surface.ts";

/**
 * A `widget.js` that was copied into an app meets the files of newer hubs. Raise this with any
 * change to `Services`, `View` or `Chunks` that such a copy could not work with.
 */
export const CORE_REVISION = 1;

/** The exports of each `widget.NAME.js`. */
export interface Chunks {
  ui: typeof import("./entries/ui.ts");
  source: typeof import("./entries/source.ts");
  screenshot: typeof import("./entries/screenshot.ts");
}

/** A failure's message is fit to show to a person, and a later call tries again. */
export type Load = <Name extends keyof Chunks>(name: Name) => Promise<Chunks[Name]>;

/** What the first load has started. */
export interface Services {
  config: Config;
  store: PinStore;
  recorder: Recorder;
  shield: Shield;
  /** The browser's own, whose requests stay out of reports. */
  fetch: typeof fetch;
  load: Load;
}

/** What the first load has drawn. */
export interface View {
  surface: Surface;
  layer: PinLayer;
  launcher: Launcher;
  /** The live region that holds notices. */
  toasts: HTMLElement;
}

/** All that the parts of `widget.ui.js` work with. */
export interface Core extends Services {
  hub: HubClient;
  surface: Surface;
  /** Keeps a new item's secret, and shows the person that it arrived. */
  filed(item: Item, secret: string): void;
}
