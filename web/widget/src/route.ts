import { maskTokens } from "./capture/tokens.ts";
import { instrumentHistory } from "./instrument/history.ts";

const ROUTE_LIMIT = 500;

/** Names the screen that pins belong to: the path, and the hash when a router uses it. */
export function routeOf({ pathname, hash }: { pathname: string; hash: string }): string {
  // `#/cart` and `#!/cart` are screens. `#faq` is a place on one, and `#/` is the first.
  const hashRoute = /^#!?\/[^?]+/.exec(hash)?.[0] ?? "";
  return maskTokens(pathname + hashRoute).slice(0, ROUTE_LIMIT);
}

export function currentRoute(): string {
  return routeOf(location);
}

export function onRouteChange(listener: (route: string) => void): void {
  let known = currentRoute();
  instrumentHistory(() => {
    const route = currentRoute();
    if (route === known) return;
    known = route;
    listener(route);
  });
}
