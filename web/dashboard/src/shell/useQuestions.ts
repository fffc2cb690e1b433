import { useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import { followAsks, pendingAsks } from "../hub/asks.ts";
import { get } from "../hub/request.ts";
import type { Ask } from "../inbox/ask.ts";
import { toast } from "../ui/toast.ts";

/** Keeps the count of questions current, and tells of a new one on any page but the inbox. */
export function useQuestions(): void {
  useEffect(() => {
    const shown = new Map<string, () => void>();

    async function announce(id: string) {
      const { agent, title } = await get<Ask>(`/api/asks/${id}`);
      if (!pendingAsks.get()?.includes(id)) return;
      const action = { label: "Answer", run: () => navigate(`/inbox/${id}`) };
      shown.set(id, toast({ message: `${agent} asks: ${title}`, action }));
    }

    return followAsks((event) => {
      if (!event.connected) return;
      const before = pendingAsks.get();
      pendingAsks.set(event.pending);
      for (const [id, dismiss] of shown) {
        if (!event.pending.includes(id) && shown.delete(id)) dismiss();
      }
      const arrived = before && event.pending.findLast((id) => !before.includes(id));
      // If the question cannot be read, the count still shows it.
      if (arrived && !isInInbox(location.pathname)) announce(arrived).catch(() => undefined);
    });
  }, []);
}

export function isInInbox(path: string): boolean {
  return /^\/inbox(\/|$)/.test(path);
}
