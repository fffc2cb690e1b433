// Joins the parts that wait for a person: the panel, the card, notices and the report form.
import type { Item, Pin } from "@loopback/api";
import tokens from "@loopback/design/tokens.css?inline";
import { contained, listen } from "./contain.ts";
import type { Core, Services, View } from "./core.ts";
import { resume, startReport } from "./form/index.ts";
import { HubClient } from "./hub.ts";
import { Announcer } from "./panel/announcer.ts";
import panelStyles from "./panel/panel.css?inline";
import { Panel } from "./panel/panel.ts";
import { Placement } from "./panel/placement.ts";
import { awaitsAcceptance } from "./pins/status.ts";
import proofStyles from "./proof/proof.css?inline";
import cardStyles from "./talk/card.css?inline";
import { Card } from "./talk/card.ts";
import { keepSecret } from "./talk/keepsakes.ts";
import controlStyles from "./ui/controls.css?inline";

export interface Desk {
  togglePanel(): void;
  toggleCard(id: string): void;
  report(): Promise<void>;
  resume(): Promise<void>;
  announce(news: Pin[]): void;
}

export function openDesk(services: Services, view: View): Desk {
  const { surface, layer, launcher } = view;
  const hub = new HubClient(services.config, services.fetch);
  const core: Core = { ...services, hub, surface, filed: contained(filed) };
  const card = new Card(core, view);
  const placement = new Placement(core.config, view);
  const announcer = new Announcer(view, visit);
  const panel = new Panel(core, view, { report, visit, placement });

  surface.adopt(tokens + controlStyles + panelStyles + cardStyles + proofStyles);
  surface.root.append(card.backdrop, card.element);
  // Any word that this file could not be had is out of date.
  view.toasts.replaceChildren();
  launcher.button.after(panel.element);
  // Presses on our own parts never reach the window.
  listen(window, "pointerdown", closeAll, { capture: true });
  layer.onLayout = refresh;
  core.store.onUpdate(refresh);

  function refresh(): void {
    panel.refresh();
    card.refresh();
  }

  function closeAll(): void {
    panel.close();
    card.close();
  }

  /** Brings an item's element into view, and opens its card. */
  function visit(id: string): void {
    closeAll();
    layer.markers.get(id)?.target?.scrollIntoView({ block: "center", behavior: "instant" });
    // The card is placed by its pin, which would otherwise catch up only in the next frame.
    layer.layOut();
    card.open(id);
  }

  async function report(): Promise<void> {
    closeAll();
    placement.unhide();
    await startReport(core);
  }

  async function filed(item: Item, secret: string): Promise<void> {
    keepSecret(item.id, secret);
    core.config.visitorSecrets?.set(item.id, secret);
    const isWaiting = awaitsAcceptance(item);
    announcer.toast(item, isWaiting ? "Saved, and awaiting acceptance" : "Added to the queue");
    // The push may be yet to come, or the page may be polling.
    await core.store.refresh();
    announcer.pulse(item.id);
    // A report that leaves the outbox late must not take the focus from whatever has it.
    if (isWaiting && !core.shield.isActive) card.open(item.id, { isUnasked: true });
  }

  return {
    report,
    resume: () => resume(core),
    announce: (news) => announcer.announce(news),
    togglePanel() {
      if (placement.endsDrag()) return;
      card.close();
      panel.toggle();
    },
    toggleCard(id) {
      const wasOpen = card.isOpenOn(id);
      closeAll();
      if (!wasOpen) card.open(id);
    },
  };
}
