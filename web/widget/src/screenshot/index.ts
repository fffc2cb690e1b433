import { noteFault } from "../contain.ts";
import { type Box, boxOf } from "../geometry.ts";
import { lineageOf } from "../locator/tree.ts";
import { PageCopier } from "./copy.ts";
import { draw } from "./draw.ts";
import { finish } from "./finish.ts";
import { frameAround } from "./framing.ts";
import type { Secrecy } from "./leaves.ts";
import { Pace } from "./pace.ts";
import { Sheet } from "./sheet.ts";
import { Sight } from "./sight.ts";
import { viewportOf } from "./viewport.ts";

export interface Subject extends Secrecy {
  elements: Element[];
  /** In the viewport's coordinates. It is marked instead of the elements. */
  area?: Box;
  /** The tag of the widget's own element, which is left out. */
  hostTag: string;
}

/** A data URL of the subject in its surroundings, or nothing if the page cannot be pictured. */
export async function takeScreenshot(subject: Subject): Promise<string | undefined> {
  try {
    return await picture(subject, new Pace());
  } catch (fault) {
    noteFault(fault);
    return undefined;
  }
}

async function picture(subject: Subject, pace: Pace): Promise<string | undefined> {
  const { elements, area, mask, hostTag } = subject;
  const marks = area ? [area] : elements.map(boxOf);
  const region = frameAround(marks, viewportOf(document));
  const [left, top] = [scrollX, scrollY];

  const sheet = new Sheet();
  const sight = new Sight(new Set(elements.flatMap(lineageOf)), pace);
  const copier = new PageCopier(sheet, sight, subject, hostTag);
  const copy = await copier.copyPage(document, region);
  // Boxes that were measured before and after a scroll do not make one picture.
  if (left !== scrollX || top !== scrollY) return picture(subject, pace);

  const backstage = document.querySelector(hostTag)?.shadowRoot ?? document.documentElement;
  return finish(await draw({ copy, sheet, region, mask, pace, backstage }), region, marks);
}
