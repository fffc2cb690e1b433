// Records each page load and change of address, and whether the page or the person made it.
import { listen } from "../contain.ts";
import type { ExchangeListener } from "../instrument/exchange.ts";
import { instrumentHistory } from "../instrument/history.ts";
import { currentRoute } from "../route.ts";
import type { Log, Step } from "./log.ts";
import { AFTER_STEP_MS, type Timeline } from "./timeline.ts";

const MOST_VISITS = 20;

interface NavigateEvent extends Event {
  navigationType: string;
  userInitiated: boolean;
  downloadRequest: string | null;
}

export interface Visits {
  /** Records this page's arrival, by a load or from the back-forward cache. */
  arrive: (isCaused: boolean | undefined, isRestored?: boolean) => void;
  /** Whether the navigation under way is the page's own doing. */
  isLeaving: () => boolean;
}

export function recordVisits(log: Log, timeline: Timeline, onExchange: ExchangeListener): Visits {
  const { navigation } = window as { navigation?: EventTarget };
  let isByPage = false;
  let address = location.href;

  // The address bar and the reload button fire no such event. The back button does.
  if (navigation) {
    listen<NavigateEvent>(navigation, "navigate", (event) => {
      isByPage =
        event.downloadRequest === null &&
        !(event.navigationType === "traverse" && event.userInitiated);
    });
  }
  const isLeaving = () => (navigation ? isByPage : !!timeline.cause());

  function visit(how: Step["how"], isCaused: boolean | undefined): Step {
    const route = currentRoute();
    if (how !== "route" || route !== log.journey.at(-1)?.route) {
      log.journey = [...log.journey, { route, at: Date.now() }].slice(-MOST_VISITS);
    }
    const caused = (isCaused && log.steps.length > 0) || undefined;
    return timeline.add({ type: "navigate", url: location.href, how, caused });
  }

  instrumentHistory((cause) => {
    // Apps mirror each keystroke or scroll in the address. That is no step.
    const isMirror = cause === "replaceState" && currentRoute() === log.journey.at(-1)?.route;
    if (location.href !== address && !isMirror) visit("route", cause !== "popstate" || isLeaving());
    address = location.href;
    isByPage = false;
  });
  listen(window, "load", () => timeline.prolong(log.steps.at(-1), AFTER_STEP_MS));

  return {
    isLeaving,
    arrive(isCaused, isRestored) {
      isByPage = false;
      if (isRestored) return void visit("back_forward", isCaused);

      const [timing] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
      const { type, redirectCount, responseStatus: status = 0 } = timing ?? {};
      const method = (isCaused && !redirectCount && log.steps.at(-1)?.method) || "GET";
      visit(type === "reload" || type === "back_forward" ? type : "load", isCaused);
      if (status >= 400) onExchange({ method, url: address })({ status, kind: "document" });
    },
  };
}
