import { useEffect } from "react";
import { pendingAsks } from "../hub/asks.ts";
import { useStore } from "../ui/store.ts";

/** Names the tab, after the number of questions that await an answer. */
export function useTitle(title: string): void {
  const questions = useStore(pendingAsks)?.length;
  useEffect(() => {
    document.title = `${questions ? `(${questions}) ` : ""}${title} · Loopback`;
  }, [title, questions]);
}
