"use client";

import { useEffect } from "react";

// Bundlers fill this in, whether or not the project has Node's types.
declare const process: { env: { NODE_ENV?: string } };

export interface LoopbackWidgetProps {
  /** The project that reports go to. */
  project: string;
  /** The hub's URL. The default is the hub that this file came from. */
  hub?: string;
  /** The keys that start a report, such as `Alt+Shift+L`, or `none`. */
  hotkey?: string;
  button?: "bottom-right" | "bottom-left" | "top-left" | "top-right" | "hidden";
  /** By default the widget loads in development only. */
  enabled?: boolean;
}

/** Loads the widget. It stays, with its first settings, until the page is loaded again. */
export function LoopbackWidget({
  project,
  hub = "{{HUB}}",
  hotkey,
  button,
  enabled = process.env.NODE_ENV === "development",
}: LoopbackWidgetProps) {
  useEffect(() => {
    if (!enabled || document.getElementById("loopback-tag")) return;
    const tag = document.createElement("script");
    tag.id = "loopback-tag";
    tag.src = `${hub.replace(/\/+$/, "")}/widget.js`;
    tag.dataset.project = project;
    if (hotkey) tag.dataset.hotkey = hotkey;
    if (button) tag.dataset.button = button;
    document.head.append(tag);
  }, [project, hub, hotkey, button, enabled]);

  return null;
}
