import { useQuery } from "@tanstack/react-query";
import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useLayoutEffect, useState } from "react";
import { listName } from "../hub/list.ts";
import { sliceQuery } from "../hub/queries.ts";
import { useStore } from "../ui/store.ts";
import { type Filters, firstRow, listFilter } from "./filters.ts";
import { ROW_HEIGHT, topOf } from "./geometry.ts";
import { place, showSlice } from "./place.ts";
import { offsetAround } from "./slices.ts";
import { offsetLeftAt, useReturn } from "./useReturn.ts";

const rowHeight = () => ROW_HEIGHT;

/**
 * Says which positions to draw, and keeps the slice around them fetched. One request covers the
 * screen, so a change between two requests can never show a row twice or drop one.
 */
export function useVirtualRows(list: RefObject<HTMLElement | null>, filters: Filters) {
  const { slice, scroll } = useStore(place);
  const filter = listFilter(filters);
  const name = listName(filter);
  const isCurrent = slice?.list === name;
  const start = firstRow(filters);

  const virtualizer = useWindowVirtualizer({
    count: slice?.total ?? 0,
    estimateSize: rowHeight,
    overscan: 6,
    // New rows are beyond the edge, so they need not be drawn inside the scroll event.
    useFlushSync: false,
    scrollMargin: useTopOf(list),
    initialOffset: () => offsetLeftAt(name),
  });
  const positions = virtualizer.getVirtualItems().map(({ index }) => index);
  const first = isCurrent ? (virtualizer.range?.startIndex ?? 0) : start;
  const { data, error, refetch } = useQuery(sliceQuery(filter, offsetAround(first)));

  useReturn(list, name);
  useLayoutEffect(() => {
    if (data && list.current) showSlice(data, list.current, start);
  }, [data, list, start]);
  useLayoutEffect(() => {
    if (scroll) scrollTo(0, scroll.top);
  }, [scroll]);

  return { positions, isCurrent, error, refetch };
}

function useTopOf(list: RefObject<HTMLElement | null>): number {
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      if (list.current) setTop(Math.round(topOf(list.current)));
    });
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [list]);
  return top;
}
