// Keeps pins off each other, and off the words of what they point at.

const PIN_SIZE = 24;
const PITCH = PIN_SIZE + 2;
/** How far a pin's tip reaches into its element. */
const TIP_INSET = 3;

/** Gives a function from an element's corner to its pin's, which avoids the pins before it. */
export function spreader(width: number): (x: number, y: number) => [x: number, y: number] {
  // By band of height, so that a thousand pins are not each compared with all the others.
  const bands: Record<number, [number, number][]> = {};
  // A pin past the side of the window would give the page a scroll bar.
  const lastX = width - PITCH;

  return (cornerX, cornerY) => {
    const firstX = Math.min(cornerX - TIP_INSET, lastX);
    let x = firstX;
    let y = Math.max(cornerY + TIP_INSET - PIN_SIZE, 2);
    let stride = PITCH;
    for (;;) {
      const band = Math.floor(y / PITCH);
      const isTaken = [band - 1, band, band + 1].some((each) =>
        bands[each]?.some(([x2, y2]) => Math.abs(x - x2) < PIN_SIZE && Math.abs(y - y2) < PIN_SIZE),
      );
      if (!isTaken) {
        (bands[band] ??= []).push([x, y]);
        return [x, y];
      }
      // Outward while there is room, then back along the top edge, then on a new line.
      if (x + stride > lastX) stride = -PITCH;
      x += stride;
      if (x < 0) [x, y, stride] = [firstX, y + PITCH, PITCH];
    }
  };
}
