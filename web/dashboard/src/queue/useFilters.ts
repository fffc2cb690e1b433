import { navigate, useSearch } from "wouter/use-browser-location";
import { type Filters, parseFilters, queueUrl } from "./filters.ts";

export type ChangeFilters = (change: Filters, options?: { replace: boolean }) => void;

/** The URL is the only home of the filters, so every view can be linked to and gone back to. */
export function useFilters(): [Filters, ChangeFilters] {
  return [parseFilters(useSearch()), changeFilters];
}

const changeFilters: ChangeFilters = (change, options) => {
  navigate(queueUrl({ ...parseFilters(location.search), page: 1, ...change }), options);
};
