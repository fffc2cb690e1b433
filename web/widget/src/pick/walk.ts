// Moves the aim by keyboard. The focus stays where it is, so any element can be reached.
import { boxOf, centreOf, holds, viewportBox } from "../geometry.ts";
import { lineageOf } from "../locator/tree.ts";
import { CONTROLS, descendantsOf, isVisible } from "./page.ts";

const MEDIA = "img,svg,canvas,video,audio,iframe,progress,meter,hr";

/** The element that a key leads to, if it leads anywhere. */
export function walk(from: Element | undefined, key: string, isShifted: boolean) {
  switch (key) {
    case "Tab":
      return neighbour(from, isShifted, (element) => element.matches(CONTROLS));
    case "ArrowDown":
    case "ArrowUp":
      return neighbour(from, key === "ArrowUp", hasContent);
    case "ArrowLeft":
      return from && lineageOf(from).slice(1).find(canBeAimedAt);
    case "ArrowRight":
      return from && [...descendantsOf(from)].find(canBeAimedAt);
    default:
      return undefined;
  }
}

/** The next that is wanted, going round at the end. With no start, the first on the screen. */
function neighbour(
  from: Element | undefined,
  isBackward: boolean,
  isWanted: (element: Element) => boolean,
): Element | undefined {
  const modal = [...document.querySelectorAll("dialog:modal")].at(-1);
  const all = [...descendantsOf(modal ?? document.body)];
  if (isBackward) all.reverse();
  const next = from ? all.indexOf(from) + 1 : 0;
  const inTurn = [...all.slice(next), ...all.slice(0, next)];
  const fits = (element: Element) => isWanted(element) && canBeAimedAt(element);
  const isOnScreen = (element: Element) => holds(viewportBox(), centreOf(boxOf(element)));
  const onScreen = next ? undefined : inTurn.find((each) => fits(each) && isOnScreen(each));
  return onScreen ?? inTurn.find(fits);
}

function canBeAimedAt(element: Element): boolean {
  return element.localName !== "html" && isVisible(element);
}

/** Wrappers are passed over, and reached from the inside. An empty box may be a picture. */
function hasContent(element: Element): boolean {
  if (element.parentElement?.closest("button")) return false;
  return (
    element.matches(`${CONTROLS},${MEDIA}`) ||
    !(element.childElementCount || element.shadowRoot) ||
    [...element.childNodes].some(
      (node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim(),
    )
  );
}
