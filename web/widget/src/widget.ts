// Joins the visible parts: launcher, picker, form, pins and notices.
import type { Item, Pin } from "@loopback/api";
import type { Recorder } from "./capture/recorder.ts";
import { listen } from "./contain.ts";
import { ReportForm } from "./form/form.ts";
import type { HubClient } from "./hub.ts";
import { Highlight } from "./pick/highlight.ts";
import { pickingHint } from "./pick/hint.ts";
import pickStyles from "./pick/pick.css?inline";
import type { Picker } from "./pick/picker.ts";
import { PinLayer } from "./pins/layer.ts";
import pinStyles from "./pins/pins.css?inline";
import { awaitsAcceptance, lookOf, statusMark } from "./pins/status.ts";
import type { PinStore } from "./pins/store.ts";
import dockStyles from "./ui/dock.css?inline";
import { el } from "./ui/dom.ts";
import { Launcher } from "./ui/launcher.ts";
import { Surface } from "./ui/surface.ts";
import { TitleFlash } from "./ui/title-flash.ts";
import { Toasts } from "./ui/toasts.ts";

interface Services {
  hub: HubClient;
  store: PinStore;
  recorder: Recorder;
  picker: Picker;
}

export function showWidget({ hub, store, recorder, picker }: Services): void {
  const surface = new Surface();
  const layer = new PinLayer(hub);
  const launcher = new Launcher(hub, store, report);
  const toasts = new Toasts();
  const titleFlash = new TitleFlash();
  let form: ReportForm | undefined;

  surface.adopt(dockStyles + pickStyles + pinStyles);
  const dock = el("div", { class: "dock" }, launcher.element, toasts.element);
  surface.root.append(layer.element, layer.card.element, dock);
  listen(dock, "click", () => layer.card.close());

  layer.show(store.pins);
  store.onUpdate((news) => {
    layer.show(store.pins);
    for (const pin of news) {
      const { label } = lookOf(pin);
      toast(pin, pin.assignee_agent ? `${label} · ${pin.assignee_agent}` : label);
      layer.pulse(pin.id);
      titleFlash.show(label);
    }
  });

  function toast(pin: Pin, news: string): void {
    const heading = el("strong", { class: "one-line" }, news);
    const title = el("span", { class: "one-line muted" }, pin.title);
    toasts.show(pin.id, statusMark(pin), el("div", {}, heading, title));
  }

  async function report(): Promise<void> {
    launcher.conceal();
    const item = await pickAndAsk().finally(() => launcher.reveal());
    if (!item) return;

    const isWaiting = awaitsAcceptance(item);
    toast(item, isWaiting ? "Saved, and awaiting acceptance" : "Added to the queue");
    // The push may be yet to come, or the page may be polling.
    await store.refresh();
    layer.pulse(item.id);
    if (isWaiting) layer.openCard(item.id);
  }

  async function pickAndAsk(): Promise<Item | undefined> {
    const reporting = new AbortController();
    const highlight = new Highlight(reporting.signal);
    const hint = pickingHint(() => picker.cancel());
    surface.root.append(highlight.element, hint);
    // Pins let presses through meanwhile, so that what lies under one can be picked.
    layer.element.inert = true;
    try {
      const target = await picker.pick((element) => highlight.aimAt(element));
      hint.remove();
      if (!target) return undefined;
      highlight.aimAt(target);
      form ??= new ReportForm(surface, hub);
      return await form.ask(target, recorder.evidenceFor(target));
    } finally {
      hint.remove();
      layer.element.inert = false;
      reporting.abort();
    }
  }
}
