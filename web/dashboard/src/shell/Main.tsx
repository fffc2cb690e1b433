import { type ReactNode, useEffect, useRef } from "react";

/** Makes a followed link act like a page load. Back and Forward are left to the browser. */
export function Main({ children }: { children: ReactNode }) {
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    function arrive() {
      scrollTo(0, 0);
      // A filter keeps the focus, but a link is about to vanish or is far from the new content.
      if (document.activeElement?.matches("a")) main.current?.focus({ preventScroll: true });
    }
    // The router fires this event after each `history.pushState`.
    addEventListener("pushState", arrive);
    return () => removeEventListener("pushState", arrive);
  }, []);

  return (
    <main ref={main} tabIndex={-1} className="outline-none">
      {children}
    </main>
  );
}
