import { contained } from "../contain.ts";
import { currentRoute, onRouteChange } from "../route.ts";
import { parseObject } from "../text.ts";

export interface Visit {
  route: string;
  at: string;
}

const STORAGE_KEY = "loopback:journey";
const MOST_VISITS = 20;

/** Follows the routes that this tab visits, across page loads where it may use storage. */
export function watchJourney(mask: (text: string) => string): () => Visit[] {
  let visits: Visit[] = [];

  const visit = contained((route: string) => {
    visits = [...visits, { route: mask(route), at: new Date().toISOString() }].slice(-MOST_VISITS);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(visits));
  });
  const restore = contained(() => {
    const stored = parseObject(sessionStorage.getItem(STORAGE_KEY) ?? "");
    if (Array.isArray(stored)) visits = stored as Visit[];
  });

  restore();
  visit(currentRoute());
  onRouteChange(visit);
  return () => visits;
}
