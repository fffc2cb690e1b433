// Everything that the dashboard reads from the hub.
import type { HeldMessage, Item, JoinedException, Stats } from "@loopback/api";
import { POLL_MS } from "@loopback/api/live";
import { QueryClient, queryOptions, replaceEqualDeep } from "@tanstack/react-query";
import { type ListFilter, fetchSlice } from "./list.ts";
import { get, HubError, itemPath } from "./request.ts";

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

export function sliceQuery(filter: ListFilter, offset: number) {
  return queryOptions({
    queryKey: ["list", filter, offset],
    queryFn: () => fetchSlice(filter, offset),
    // An old slice would put rows where they no longer are.
    gcTime: 0,
  });
}

export function countQuery(filter: ListFilter) {
  return queryOptions({
    queryKey: ["list", filter, "count"],
    queryFn: async () => (await fetchSlice(filter, 0, 1)).total,
  });
}

export function heldQuery({ item, project }: { item?: string; project?: string }) {
  return queryOptions({
    queryKey: ["held", item, project],
    queryFn: async () =>
      (await get<{ messages: HeldMessage[] }>("/held-messages", { item, project })).messages,
  });
}

export function heldExceptionsQuery(id: string) {
  const path = `${itemPath(id)}/held-exceptions`;
  return queryOptions({
    queryKey: ["held", "exceptions", id],
    queryFn: async () => (await get<{ exceptions: JoinedException[] }>(path)).exceptions,
  });
}

export function itemQuery(id: string) {
  return queryOptions({
    queryKey: ["item", id],
    queryFn: () => get<Item>(itemPath(id)),
    structuralSharing: (held, arrived) => keepNewer(held as Item | undefined, arrived as Item),
  });
}

/** A write's answer and a read can arrive in either order. */
function keepNewer(held: Item | undefined, arrived: Item): Item {
  return held && held.updated_at > arrived.updated_at ? held : replaceEqualDeep(held, arrived);
}
