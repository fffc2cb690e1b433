import type { Item, ItemPage } from "@loopback/api";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { get } from "../hub/request.ts";

const PAUSE_MS = 80;
const MOST_FOUND = 7;

interface Search {
  items: Item[];
  total: number;
  /** `items` answer earlier words. */
  busy: boolean;
  error: Error | null;
}

/** Finds items by words, by id, or by the address of an item's page. */
export function useItemSearch(typed: string, project?: string): Search {
  const wanted = (/\/queue\/([\w-]+)/.exec(typed)?.[1] ?? typed).trim();
  const [q, setQ] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(() => setQ(wanted), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted]);

  const { data, error, isPending, isPlaceholderData } = useQuery({
    queryKey: ["search", q, project],
    queryFn: () => get<ItemPage>("/feedback", { q, project, view: "list", limit: MOST_FOUND }),
    enabled: q !== "",
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!wanted) return { items: [], total: 0, busy: false, error: null };
  const busy = q !== wanted || isPending || isPlaceholderData;
  return { items: data?.items ?? [], total: data?.total ?? 0, busy, error };
}
