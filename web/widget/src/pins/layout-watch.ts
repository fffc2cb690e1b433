import { contained, listen } from "../contain.ts";
import { onViewportChange } from "../ui/place.ts";

/** Events after which things may have moved, though the document has not changed. */
const REFLOW_EVENTS = ["load", "transitionend", "animationend"];

/**
 * Calls the listener, at most once a frame, whenever elements may have moved, come or gone.
 * Nothing runs on a page that is still. The returned function stops it.
 */
export function watchLayout(listener: () => void): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  let frame = 0;
  const onFrame = contained(() => {
    frame = 0;
    listener();
  });
  const schedule = () => void (frame ||= requestAnimationFrame(onFrame));

  onViewportChange(schedule, signal);
  for (const type of REFLOW_EVENTS) listen(document, type, schedule, { capture: true, signal });
  listen(document.fonts, "loadingdone", schedule, { signal });
  const mutations = new MutationObserver(schedule);
  mutations.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });

  return () => {
    watching.abort();
    mutations.disconnect();
    cancelAnimationFrame(frame);
  };
}
