import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";

/** Lets the rows be painted, and their follow-up requests begin. */
const CHECK_MS = 300;

/** Runs `action` once the first page has all that it asked for. */
export function useSettled(action: () => void): void {
  const client = useQueryClient();
  useEffect(() => {
    const timer = setInterval(() => {
      const queries = client.getQueryCache().findAll({ type: "active" });
      const statuses = queries.map(({ state }) => state.status);
      if (statuses.includes("pending") || !statuses.includes("success")) return;
      clearInterval(timer);
      action();
    }, CHECK_MS);
    return () => clearInterval(timer);
  }, [client, action]);
}
