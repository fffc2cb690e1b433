import { useEffect, useEffectEvent, useRef } from "react";
import type { Ask } from "./ask.ts";

/** Tells of the questions that were not pending before. The first list is all new, and says so. */
export function useArrivals(
  pending: Ask[] | undefined,
  onArrival: (arrived: Ask[], isFirstList: boolean) => void,
): void {
  const known = useRef<Set<string>>(undefined);
  const tell = useEffectEvent(onArrival);
  useEffect(() => {
    if (!pending) return;
    const before = known.current;
    known.current = new Set(pending.map(({ id }) => id));
    const arrived = pending.filter(({ id }) => !before?.has(id));
    if (arrived.length > 0) tell(arrived, !before);
  }, [pending]);
}
