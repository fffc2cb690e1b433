// Gets the page ready to be pictured as the report's own screenshot was.
import { isSensitive, MASKED_REGION } from "../../widget/src/capture/sensitive.ts";
import { type Box, boxOf, holds, viewportBox } from "../../widget/src/geometry.ts";
import { descendantsOf } from "../../widget/src/pick/page.ts";
import { frameAround } from "../../widget/src/screenshot/framing.ts";
import { findPinned, type Pinned } from "./pinned.ts";

/** Together they make a grey block of anything. */
const BLANK = {
  filter: "contrast(0)",
  background: "grey",
  color: "transparent",
  transition: "none",
};

/** Blanks out secrets, and gives the part of the document to show: around the pin, or else the viewport. */
export function preparePicture(pinned: Pinned | null): Box {
  for (const element of descendantsOf(document.documentElement)) {
    if (!element.matches(`input,textarea,select,${MASKED_REGION}`) || !isSensitive(element))
      continue;
    for (const [name, value] of Object.entries(BLANK)) {
      (element as HTMLElement).style.setProperty(name, value, "important");
    }
  }
  const element = pinned && findPinned(pinned);
  if (element && !holds(viewportBox(), boxOf(element))) {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  }
  // At its reported size, so that a longer word does not shift one picture against the other.
  const { x, y, width, height } = element ? boxOf(element) : viewportBox();
  const size = pinned?.element?.box ?? { width, height };
  const mark = { x, y, width: Number(size.width) || width, height: Number(size.height) || height };
  const frame = frameAround(element ? [mark] : [], viewportBox());
  return { ...frame, x: frame.x + scrollX, y: frame.y + scrollY };
}
