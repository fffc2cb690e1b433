import { navigate, useSearch } from "wouter/use-browser-location";
import { type Filters, parseFilters, queueUrl } from "./filters.ts";

/** The URL is the only home of the filters, so every view can be linked to and gone back to. */
export function useFilters(): [Filters, typeof changeFilters] {
  return [parseFilters(useSearch()), changeFilters];
}

export function changeFilters(change: Filters, options?: { replace: boolean }): void {
  const url = queueUrl({ ...parseFilters(location.search), page: 1, ...change });
  if (url !== location.pathname + location.search) navigate(url, options);
}
