// Records each page load and change of address, and whether the page or the person made it.
import { listen } from "../contain.ts";
import { instrumentHistory } from "../instrument/history.ts";
import { currentRoute } from "../route.ts";
import type { Log, Step } from "./log.ts";
import type { Timeline } from "./timeline.ts";

interface NavigateEvent extends Event {
  navigationType: string;
  userInitiated: boolean;
}

export function recordVisits(log: Log, timeline: Timeline) {
  const { navigation } = window as { navigation?: EventTarget };
  let isByPage = false;
  let route: string;

  // The address bar and the reload button fire no such event. The back button does.
  if (navigation) {
    listen<NavigateEvent>(navigation, "navigate", (event) => {
      isByPage = !(event.navigationType === "traverse" && event.userInitiated);
    });
  }
  /** Whether the navigation under way is the page's own doing. */
  const isLeaving = () => (navigation ? isByPage : !!timeline.cause());

  function visit(how: Step["how"], isCaused?: boolean, status?: number): void {
    route = currentRoute();
    timeline.add({
      type: "navigate",
      url: location.href,
      how,
      caused: isCaused || undefined,
      status,
    });
    isByPage = false;
  }

  instrumentHistory((cause) => {
    // Apps mirror each keystroke or scroll in the address. That is no step.
    if (cause === "replaceState" && route === currentRoute()) isByPage = false;
    else visit("route", cause !== "popstate" || isLeaving());
  });
  listen(window, "load", () => timeline.resume(log.steps.at(-1)!));

  return { visit, isLeaving };
}
