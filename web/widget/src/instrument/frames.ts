import { listen } from "../contain.ts";
import type { Scope } from "./exchange.ts";

/** Calls back once with the page's window, and once with that of each same-origin frame. */
export function inEveryFrame(watch: (scope: Scope) => void): void {
  // A frame keeps its window when it navigates, but gets new built-ins.
  const realms = new WeakSet<object>();

  function enterFrame(frame: unknown): void {
    const scope = (frame as HTMLIFrameElement).contentDocument?.defaultView;
    // Sentry looks for an untouched `fetch` in such a frame, and traces no request without one.
    if (scope && !(frame as Element).matches("[hidden]:not([src])")) enter(scope);
  }

  function enter(scope: Scope): void {
    const onEvent = (event: Event) => enterFrame(event.composedPath()[0]);
    if (realms.has(scope.Object)) return;
    realms.add(scope.Object);
    watch(scope);
    // No `load` leaves a shadow root, so a frame in one is found when it is pointed at.
    for (const type of ["load", "pointerover"])
      listen(scope.document, type, onEvent, { capture: true });
    scope.document.querySelectorAll("iframe").forEach(enterFrame);
  }

  enter(window);
}
