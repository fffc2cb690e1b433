import type { ItemType, Row, RowPage, Severity, Status } from "@loopback/api";
import { get } from "./request.ts";

export interface ListFilter {
  statuses?: Status[];
  trusted?: boolean;
  project?: string;
  severity?: Severity;
  type?: ItemType;
  route?: string;
  assignee_agent?: string;
  q?: string;
}

/** A run of consecutive rows, as they stood at one moment. */
export interface Slice {
  /** Names the list that it was cut from. */
  list: string;
  offset: number;
  rows: Row[];
  /** The length of the whole list. */
  total: number;
}

export const SLICE_ROWS = 100;

export function listName(filter: ListFilter): string {
  return JSON.stringify(filter);
}

export async function fetchSlice(
  filter: ListFilter,
  offset: number,
  limit = SLICE_ROWS,
): Promise<Slice> {
  const statuses = filter.statuses?.join(",");
  const query = { ...filter, statuses, view: "rows", offset, limit };
  const { items, total } = await get<RowPage>("/feedback", query);
  return { list: listName(filter), offset, rows: items, total };
}
