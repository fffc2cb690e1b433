import type { Query, QueryClient } from "@tanstack/react-query";

/** The rest between two rounds of requests, which bounds what a busy queue costs each tab. */
const REST_MS = 250;

/** Turns any rate of pushed changes into rounds of refetching, one round at a time. */
export class Refresher {
  private stale = new Set<Query>();
  private running = false;

  constructor(private readonly client: QueryClient) {}

  refreshAll(): void {
    this.refresh(() => true);
  }

  refreshItems(ids: string[]): void {
    this.refresh(mayInclude(ids));
  }

  private refresh(predicate: (query: Query) => boolean): void {
    for (const query of this.client.getQueryCache().findAll({ predicate })) this.stale.add(query);
    if (!this.running) void this.drain();
  }

  private async drain(): Promise<void> {
    this.running = true;
    while (this.stale.size > 0) {
      const round = this.stale;
      this.stale = new Set();
      // A fetch in flight may predate the change. Cancelling it could starve a slow link for ever,
      // so it finishes first and is then repeated.
      const fetching = [...round].filter((query) => query.state.fetchStatus === "fetching");
      await Promise.allSettled(fetching.map((query) => query.promise ?? Promise.resolve()));
      await this.client.invalidateQueries({ predicate: (query) => round.has(query) });
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    this.running = false;
  }
}

/** Picks these items' queries, and every list and count, since any of those may include them. */
export function mayInclude(ids: string[]): (query: Query) => boolean {
  return ({ queryKey: [kind, id] }) => kind !== "item" || ids.includes(id as string);
}
