import { useEffect } from "react";

let last = "/queue";

/** Where an item's way back leads: the queue as the reader left it, filters and all. */
export function lastQueueUrl(): string {
  return last;
}

export function useRememberQueueUrl(url: string): void {
  useEffect(() => {
    last = url;
  }, [url]);
}
