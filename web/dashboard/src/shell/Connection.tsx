import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Unplug } from "lucide-react";
import { statsQuery } from "../hub/queries.ts";
import { HubError } from "../hub/request.ts";
import type { Connection } from "../hub/useConnection.ts";

const LIGHTS: Record<Connection, { label: string; meaning: string; colour: string }> = {
  connecting: { label: "Connecting", meaning: "Reaching the hub", colour: "bg-input" },
  live: { label: "Live", meaning: "Changes appear as they happen", colour: "bg-ring" },
  polling: { label: "Polling", meaning: "Changes appear within seconds", colour: "bg-open" },
  lost: { label: "Offline", meaning: "The hub cannot be reached", colour: "bg-destructive" },
};

export function ConnectionLight({ connection }: { connection: Connection }) {
  const { label, meaning, colour } = LIGHTS[connection];
  return (
    <p
      role="status"
      aria-label="Connection"
      title={meaning}
      className="flex items-center gap-2 text-xs text-muted-foreground"
    >
      <span className={clsx("size-1.5 rounded-full", colour)} />
      {label}
    </p>
  );
}

/** Floats over the page, so that nothing moves when it comes and goes. */
export function ConnectionNotice({ connection }: { connection: Connection }) {
  const { error } = useQuery(statsQuery);
  if (connection !== "lost") return null;
  const isSignedOut = error instanceof HubError && error.status === 401;
  return (
    <p
      role="alert"
      className="flex items-center gap-2.5 rounded-lg bg-primary px-3.5 py-2.5 text-primary-foreground shadow-lg"
    >
      <Unplug />
      {isSignedOut
        ? "Your token no longer works. Open /queue?token=TOKEN with another."
        : "Connection lost. This page will catch up when the hub is back."}
    </p>
  );
}
