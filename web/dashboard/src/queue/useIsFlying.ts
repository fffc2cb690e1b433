import { useEffect, useState } from "react";
import { ROW_HEIGHT } from "./geometry.ts";

/** About 25 rows a second, at which nobody reads more than titles. */
const FLYING_PIXELS_PER_MS = (25 * ROW_HEIGHT) / 1000;
const LANDING_MS = 120;

/** Whether the page is being scrolled fast. A single jump, as by a key, is no flight. */
export function useIsFlying(): boolean {
  const [isFlying, setIsFlying] = useState(false);
  useEffect(() => {
    let last = { top: scrollY, time: -Infinity };
    let landing: ReturnType<typeof setTimeout> | undefined;
    function measure({ timeStamp: time }: Event) {
      const [distance, elapsed] = [Math.abs(scrollY - last.top), time - last.time];
      last = { top: scrollY, time };
      if (elapsed > LANDING_MS || distance < FLYING_PIXELS_PER_MS * elapsed) return;
      setIsFlying(true);
      clearTimeout(landing);
      landing = setTimeout(() => setIsFlying(false), LANDING_MS);
    }
    addEventListener("scroll", measure, { passive: true });
    return () => {
      removeEventListener("scroll", measure);
      clearTimeout(landing);
    };
  }, []);
  return isFlying;
}
