import type { Item } from "@loopback/api";
import { useCallback, useSyncExternalStore } from "react";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Whether the claim on an item has run out. Nothing is pushed when it does, so this keeps time. */
export function useHasLapsed({ status, lease_expires_at: lease }: Item): boolean {
  const end = status === "in_progress" && lease ? Date.parse(lease) : Infinity;
  const subscribe = useCallback(
    (listener: () => void) => {
      const wait = end - Date.now() + 1;
      const timer = wait > 0 && wait < LONGEST_TIMER_MS ? setTimeout(listener, wait) : undefined;
      return () => clearTimeout(timer);
    },
    [end],
  );
  return useSyncExternalStore(subscribe, () => end <= Date.now());
}
