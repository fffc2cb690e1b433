import { type RefObject, useEffectEvent, useLayoutEffect } from "react";
import { isWithin, positionOf } from "./slices.ts";
import { reveal, spanOnScreen } from "./geometry.ts";
import { moveCursor, place, updatePlace } from "./place.ts";

let leftAt = 0;
let lastOpened: string | undefined;

// The router fires these events. An item's page may step on to its neighbours.
for (const event of ["pushState", "replaceState", "popstate"]) {
  addEventListener(event, () => {
    lastOpened = /^\/queue\/(.+)/.exec(location.pathname)?.[1] ?? lastOpened;
  });
}

/** The scroll offset at which a list was left, if it is the last one shown. */
export function offsetLeftAt(name: string): number {
  return place.get().slice?.list === name ? leftAt : 0;
}

/** Back from an item, the list is scrolled as it was left, with the cursor on that item. */
export function useReturn(list: RefObject<HTMLElement | null>, name: string): void {
  const restore = useEffectEvent(() => {
    const { slice } = place.get();
    if (!list.current || slice?.list !== name) return;
    scrollTo(0, leftAt);
    const position = positionOf(slice, lastOpened);
    if (position === undefined) return;
    moveCursor(lastOpened);
    if (!isWithin(spanOnScreen(list.current), position)) reveal(list.current, position);
  });

  useLayoutEffect(() => {
    function remember() {
      if (!location.pathname.startsWith("/queue/")) leftAt = scrollY;
    }
    restore();
    lastOpened = undefined;
    addEventListener("scroll", remember, { passive: true });
    return () => {
      removeEventListener("scroll", remember);
      updatePlace({ scroll: undefined });
    };
  }, []);
}
