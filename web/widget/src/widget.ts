// Shows the button and the pins, and calls on widget.ui.js for all that follows from them.
import { listen } from "./contain.ts";
import type { Services } from "./core.ts";
import type { Desk } from "./desk.ts";
import { followPins } from "./pins/follow.ts";
import { pinLayer } from "./pins/layer.ts";
import { followOwnPins } from "./pins/own.ts";
import pinStyles from "./pins/pins.css?inline";
import { recall } from "./storage.ts";
import dockStyles from "./ui/dock.css?inline";
import { el, fill } from "./ui/dom.ts";
import { launcherButton } from "./ui/launcher.ts";
import { Surface } from "./ui/surface.ts";

/** Gives the function that starts a report. */
export function showWidget(services: Services): () => unknown {
  const { config, store, load } = services;
  const surface = new Surface();
  const toasts = el("div", { class: "toasts", role: "status", "aria-atomic": "false" });
  const layer = pinLayer((id) => act((desk) => desk.toggleCard(id)));
  const launcher = launcherButton(config.button, () => act((desk) => desk.togglePanel()));

  let opened: Desk | undefined;
  const openDesk = () =>
    load("ui").then(
      (ui) => (opened ??= ui.openDesk(services, { surface, layer, launcher, toasts })),
    );
  /** For what a person asked for, who is told if it cannot be had. */
  const act = (action: (desk: Desk) => unknown) =>
    openDesk().then(action, ({ message }: Error) => {
      fill(toasts, el("div", { class: "apology" }, `Loopback could not open. ${message}`));
      listen(window, "pointerdown", () => opened ?? fill(toasts), { once: true });
    });

  surface.adopt(dockStyles + pinStyles);
  launcher.dock.append(toasts);
  surface.root.append(layer.element, launcher.dock);

  function show(): void {
    launcher.show(store.pins);
    layer.show(store.pins);
  }
  show();
  store.onUpdate(async (news) => {
    show();
    if (news.length) (await openDesk()).announce(news);
  });

  const hasPending = () => recall(`pending:${config.project}`);
  if (LOOPBACK_FOR_VISITORS) followOwnPins(store);
  else followPins(config, store, async () => hasPending() && (await openDesk()).resume());
  if (hasPending()) void act((desk) => desk.resume());

  // Fetched once a person is at work, so that the form is at hand if the hub then goes down.
  for (const type of ["pointerdown", "keydown"]) listen(window, type, openDesk, { once: true });
  for (const type of ["pointerover", "focusin"])
    listen(surface.root, type, openDesk, { once: true });

  return () => act((desk) => desk.report());
}
