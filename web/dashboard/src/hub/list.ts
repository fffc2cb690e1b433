import type { ItemPage, ItemType, Severity, Status } from "@loopback/api";
import { get } from "./request.ts";

export interface ListFilter {
  /** Only the reports that await acceptance. It takes the place of `status`. */
  awaiting?: boolean;
  project?: string;
  status?: Status;
  severity?: Severity;
  type?: ItemType;
  q?: string;
}

export interface ListRequest extends ListFilter {
  offset: number;
  limit: number;
}

export function fetchList({ awaiting, ...request }: ListRequest): Promise<ItemPage> {
  return awaiting ? fetchAwaiting(request) : get("/feedback", { ...request, view: "list" });
}

/**
 * An untrusted report waits while it is triaged or open, and the hub lists one status at a time.
 * So this pages through the first list and on into the second.
 */
async function fetchAwaiting({ offset, limit, ...filter }: ListRequest): Promise<ItemPage> {
  const fetchPart = (status: Status, from: number) =>
    get<ItemPage>("/feedback", {
      ...filter,
      view: "list",
      trusted: false,
      status,
      offset: from,
      limit,
    });
  const triaged = await fetchPart("triaged", offset);
  const open = await fetchPart("open", Math.max(0, offset - triaged.total));

  // A report whose status changed between the two answers is in both.
  const byId = new Map([...triaged.items, ...open.items].map((item) => [item.id, item]));
  const items = [...byId.values()].slice(0, limit);
  const total = triaged.total + open.total;
  return { total, offset, items, count: items.length, has_more: offset + limit < total };
}
