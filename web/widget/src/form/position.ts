import { contained, listen } from "../contain.ts";
import type { Box } from "../geometry.ts";
import { keepOnScreen, onViewportChange, placeNear } from "../ui/place.ts";

/** Keeps the form next to its subject, on the screen as it grows, and above a phone's keyboard. */
export function keepInPlace(
  form: HTMLElement,
  subject: () => Box | undefined,
  signal: AbortSignal,
) {
  const place = () => {
    const middle = { x: (innerWidth - form.offsetWidth) / 2, y: innerHeight / 6 };
    placeNear(form, DOMRect.fromRect(subject() ?? middle), "below");
  };
  const avoidKeyboard = () => {
    const { height = innerHeight, offsetTop = 0 } = visualViewport ?? {};
    form.style.setProperty("--room", `${height}px`);
    form.style.setProperty("--keyboard", `${Math.max(0, innerHeight - height - offsetTop)}px`);
  };
  avoidKeyboard();
  place();

  onViewportChange(place, signal);
  for (const type of ["resize", "scroll"]) {
    if (visualViewport) listen(visualViewport, type, avoidKeyboard, { signal });
  }
  const growth = new ResizeObserver(contained(() => keepOnScreen(form)));
  growth.observe(form);
  signal.addEventListener("abort", () => growth.disconnect());
}
