import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { useLocation } from "wouter";
import { cancelPick } from "../commands/pick.ts";
import { closeOverlay, overlay } from "./overlay.ts";

/** Makes a change of page act like a page load. Scrolling on Back and Forward is the browser's. */
export function Main({ children }: { children: ReactNode }) {
  const [path] = useLocation();
  const shownPath = useRef(path);

  useEffect(() => {
    function leave() {
      cancelPick();
      if (overlay.get()) flushSync(closeOverlay);
    }
    function arrive() {
      leave();
      scrollTo(0, 0);
      // A filter keeps the focus, but the frame is far from the new content.
      if (document.activeElement?.matches("a, header *")) focusMain();
    }
    // The router fires this event after each `history.pushState`.
    addEventListener("pushState", arrive);
    addEventListener("popstate", leave);
    return () => {
      removeEventListener("pushState", arrive);
      removeEventListener("popstate", leave);
    };
  }, []);

  // What had the focus went with the old page, unless the new one has placed it already.
  useLayoutEffect(() => {
    if (shownPath.current !== path && document.activeElement === document.body) focusMain();
    shownPath.current = path;
  }, [path]);

  return (
    <main id="content" tabIndex={-1} className="outline-none">
      {children}
    </main>
  );
}

export function SkipLink() {
  return (
    <a
      href="#content"
      data-variant="primary"
      className="lb-btn fixed top-2 left-2 z-50 not-focus:-translate-y-20"
      onClick={(event) => {
        // The address stays as it is, and Back has no extra step.
        event.preventDefault();
        focusMain();
      }}
    >
      Skip to the content
    </a>
  );
}

function focusMain() {
  document.getElementById("content")?.focus({ preventScroll: true });
}
