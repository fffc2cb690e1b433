import { useQuery } from "@tanstack/react-query";
import { heldQuery, statsQuery } from "../hub/queries.ts";
import { countItems } from "./counts.ts";

/** How many reports and messages wait for a person, in one project or in all. */
export function useAwaitingCount(project?: string): number {
  const { data: stats } = useQuery(statsQuery);
  const { data: held = [] } = useQuery(heldQuery({ project }));
  return (stats ? countItems(stats, project).awaiting : 0) + held.length;
}
