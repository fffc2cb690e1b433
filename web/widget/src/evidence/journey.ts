import type { Step } from "../capture/log.ts";
import { routeOf } from "../route.ts";
import type { Visit } from "./types.ts";

const MOST_VISITS = 20;

/** The routes that the tab has shown. A page load counts even where the route stays the same. */
export function journeyOf(steps: Step[]): Visit[] {
  const visits: Visit[] = [];
  for (const { url, how, at } of steps) {
    if (!url) continue;
    const route = routeOf(new URL(url));
    if (how !== "route" || route !== visits.at(-1)?.route)
      visits.push({ route, at: new Date(at).toISOString() });
  }
  return visits.slice(-MOST_VISITS);
}
