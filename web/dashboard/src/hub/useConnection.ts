import { type LiveState, subscribe } from "@loopback/api/live";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { statsQuery } from "./queries.ts";
import { Refresher } from "./refresher.ts";

export type Connection = "connecting" | LiveState | "lost";

/** Keeps every query current for as long as it is mounted, and tells how that is going. */
export function useConnection(): Connection {
  const client = useQueryClient();
  const [state, setState] = useState<LiveState>();
  const { dataUpdatedAt, errorUpdatedAt } = useQuery(statsQuery);

  useEffect(() => {
    const refresher = new Refresher(client);
    return subscribe({
      endpoint: location.origin,
      onState: setState,
      onSync: () => refresher.refreshAll(),
      onChanges: (pins, removed) =>
        refresher.refreshItems([...pins.map(({ id }) => id), ...removed]),
    });
  }, [client]);

  const lastPollFailed = errorUpdatedAt > dataUpdatedAt;
  return state === "polling" && lastPollFailed ? "lost" : (state ?? "connecting");
}
