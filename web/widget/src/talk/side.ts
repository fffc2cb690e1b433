// Chooses where a card goes, so that it leaves its pin and the pinned element in view.
import { GAP, viewportWidth } from "../ui/place.ts";

/** Gives the card's top left corner, from the boxes of the card, its pin and their element. */
export type Side = (card: HTMLElement, pin: DOMRect, element: DOMRect) => [x: number, y: number];

const right: Side = (_, pin) => [pin.right + GAP, pin.top];
const left: Side = (card, pin, element) => [
  Math.min(pin.left, element.left) - GAP - card.offsetWidth,
  pin.top,
];
const above: Side = (card, pin) => [
  pin.right - card.offsetWidth,
  pin.top - GAP - card.offsetHeight,
];
const below: Side = (card, pin, element) => [
  pin.right - card.offsetWidth,
  Math.max(pin.bottom, element.bottom) + GAP,
];
const belowPin: Side = (card, pin) => below(card, pin, pin);

/** Beside its pin comes first, since a conversation grows downward. */
export function sideFor(card: HTMLElement, pin: DOMRect, element: DOMRect): Side {
  const fitsAcross = (side: Side) => {
    const [x] = side(card, pin, element);
    const isNear = pin.left - x < 2.5 * card.offsetWidth;
    return isNear && x >= GAP && x + card.offsetWidth + GAP <= viewportWidth();
  };
  const fitsDown = (side: Side) => {
    const [, y] = side(card, pin, element);
    return y >= GAP && y + card.offsetHeight + GAP <= innerHeight;
  };
  const beside = pin === element ? undefined : [right, left].find(fitsAcross);
  return beside ?? [above, below].find(fitsDown) ?? (pin.top > innerHeight / 2 ? above : belowPin);
}
