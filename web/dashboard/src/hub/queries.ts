// Everything that the dashboard reads from the hub.
import type { HeldMessage, Item, Stats } from "@loopback/api";
import { POLL_MS } from "@loopback/api/live";
import { QueryClient, queryOptions, replaceEqualDeep } from "@tanstack/react-query";
import { type ListRequest, fetchList } from "./list.ts";
import { HubError, get } from "./request.ts";

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // A hub on this machine answers even when the browser believes that it is offline.
      mutations: { networkMode: "always" },
      queries: {
        networkMode: "always",
        // Live updates say when data is stale; the clock does not.
        staleTime: Infinity,
        retry: false,
        // No push follows a read that failed, so it is repeated until it succeeds.
        refetchInterval: ({ state }) => (isTransient(state.error) ? POLL_MS : false),
      },
    },
  });
}

function isTransient(error: Error | null): boolean {
  return error instanceof HubError && (error.status === 0 || error.status >= 500);
}

export const statsQuery = queryOptions({
  queryKey: ["stats"],
  queryFn: () => get<Stats>("/stats"),
});

export function listQuery(request: ListRequest) {
  return queryOptions({ queryKey: ["list", request], queryFn: () => fetchList(request) });
}

export function heldQuery({ item, project }: { item?: string; project?: string }) {
  return queryOptions({
    queryKey: ["held", item, project],
    queryFn: async () =>
      (await get<{ messages: HeldMessage[] }>("/held-messages", { item, project })).messages,
  });
}

export function itemQuery(id: string) {
  return queryOptions({
    queryKey: ["item", id],
    queryFn: () => get<Item>(`/feedback/${encodeURIComponent(id)}`),
    structuralSharing: (held, arrived) => keepNewer(held as Item | undefined, arrived as Item),
  });
}

/** A write's answer and a read can arrive in either order. */
function keepNewer(held: Item | undefined, arrived: Item): Item {
  return held && held.updated_at > arrived.updated_at ? held : replaceEqualDeep(held, arrived);
}
