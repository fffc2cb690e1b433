// Joins the visible parts: launcher, pins and notices.
import type { Pin } from "@loopback/api";
import type { Core } from "./core.ts";
import { followPins } from "./pins/follow.ts";
import { PinLayer } from "./pins/layer.ts";
import pinStyles from "./pins/pins.css?inline";
import { awaitsAcceptance, lookOf, statusMark } from "./pins/status.ts";
import dockStyles from "./ui/dock.css?inline";
import { el } from "./ui/dom.ts";
import { Launcher } from "./ui/launcher.ts";
import { Surface } from "./ui/surface.ts";
import { Toasts } from "./ui/toasts.ts";

export function showWidget(services: Omit<Core, "surface" | "filed">): void {
  const { config, hub, store, load } = services;
  const surface = new Surface();
  const layer = new PinLayer(hub);
  const launcher = new Launcher(hub, store, report);
  const toasts = new Toasts();
  const core: Core = {
    ...services,
    surface,
    filed(item) {
      toast(item, awaitsAcceptance(item) ? "Saved, and awaiting acceptance" : "Added to the queue");
      void store.refresh();
    },
  };

  surface.adopt(dockStyles + pinStyles);
  const dock = el("div", { class: "dock" }, launcher.element, toasts.element);
  surface.root.append(layer.element, layer.card.element, dock);
  store.onUpdate((news) => {
    layer.show(store.pins);
    for (const pin of news) toast(pin, lookOf(pin).label);
  });

  async function resume(): Promise<void> {
    if (localStorage[`loopback:pending:${config.project}`]) await (await load("ui")).resume(core);
  }
  followPins(config, store, () => void resume());
  void resume();

  function toast(pin: Pin, news: string): void {
    const heading = el("strong", { class: "one-line" }, news);
    const title = el("span", { class: "one-line muted" }, pin.title);
    toasts.show(pin.id, statusMark(pin), el("div", {}, heading, title));
  }

  async function report(): Promise<void> {
    const ui = await load("ui");
    launcher.conceal();
    layer.element.inert = true;
    await ui.startReport(core);
    layer.element.inert = false;
    launcher.reveal();
  }
}
