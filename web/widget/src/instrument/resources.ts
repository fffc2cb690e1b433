import { listen } from "../contain.ts";
import type { ExchangeListener, Scope } from "./exchange.ts";
import { watched } from "./patch.ts";

/** Hears images, scripts, style sheets and media that fail to load. */
export function instrumentResources(scope: Scope, listener: ExchangeListener): void {
  const onError = ({ target }: Event) => {
    const { currentSrc, src, href } = target as HTMLImageElement & HTMLLinkElement;
    const url = currentSrc || src || href;
    if (typeof url !== "string" || !url) return;
    const timing = scope.performance.getEntriesByName(url).pop() as
      PerformanceResourceTiming | undefined;
    listener({ method: "GET", url })({
      status: timing?.responseStatus ?? 0,
      kind: "resource",
    });
  };
  listen(scope, "error", onError, { capture: true });
  // The error of an image outside the document does not reach the window.
  scope.Image = watched(scope.Image, (image) =>
    listen(image, "error", (event) => image.isConnected || onError(event)),
  );
}
