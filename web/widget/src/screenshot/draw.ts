// Has the library turn a page's copy into an SVG, and loads that as an image.
import { createContext, domToForeignObjectSvg } from "modern-screenshot";
import type { Mask } from "../capture/tokens.ts";
import type { Box } from "../geometry.ts";
import { embeddedFonts } from "./fonts.ts";
import { imageAt, UNREADABLE } from "./images.ts";
import type { Pace } from "./pace.ts";
import type { Sheet } from "./sheet.ts";
import { drawnProperties, styleOf } from "./styles.ts";
import { viewportOf } from "./viewport.ts";

// eslint-disable-next-line no-control-regex -- XML cannot hold these.
const NOT_XML = /[\x00-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;

interface Drawing {
  copy: Element;
  sheet: Sheet;
  region: Box;
  mask: Mask;
  pace: Pace;
  /** A place in the document that the app does not watch. */
  backstage: ParentNode;
}

export async function draw(drawing: Drawing): Promise<HTMLImageElement> {
  // The library learns default styles from a frame. Its own would go in the app's body, with a
  // `srcdoc` that Trusted Types refuse.
  const sandbox = document.createElement("iframe");
  sandbox.style.setProperty("display", "none", "important");
  drawing.backstage.append(sandbox);
  try {
    const markup = new XMLSerializer().serializeToString(await svgOf(drawing, sandbox));
    const image = new Image();
    // A `blob:` URL would taint the canvas.
    image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup.replace(NOT_XML, ""))}`;
    await image.decode();
    return image;
  } finally {
    sandbox.remove();
  }
}

async function svgOf({ copy, sheet, region, mask, pace }: Drawing, sandbox: HTMLIFrameElement) {
  // The frame's `fetch` is one that neither the app nor the recorder has patched.
  const frame = sandbox.contentWindow!;
  const fonts = embeddedFonts(document, frame.fetch.bind(frame)).catch(() => "");
  const { width, height } = viewportOf(document);
  // Made on an empty element, because it would wait for the copy's images, which never load.
  const context = await createContext<Element>(document.createElement("div"), {
    width,
    height,
    font: false,
    fetchFn: imageAt,
    fetch: { placeholderImage: UNREADABLE },
    features: { copyScrollbar: false },
    includeStyleProperties: drawnProperties(sheet.looks.values()),
    onCloneEachNode: () => pace.breathe(),
  });
  const getComputedStyle = (element: Element, pseudo?: string) =>
    styleOf(sheet.looks.get(element), pseudo, mask);
  Object.assign(context, { node: copy, sandbox, ownerWindow: { getComputedStyle } });

  const svg = await domToForeignObjectSvg(context);
  context.svgStyleElement?.append(await fonts);
  svg.querySelector("foreignObject")!.setAttribute("width", String(width));
  svg.querySelector("foreignObject")!.setAttribute("height", String(height));
  svg.setAttribute("viewBox", `${region.x} ${region.y} ${region.width} ${region.height}`);
  svg.setAttribute("width", String(region.width));
  svg.setAttribute("height", String(region.height));
  return svg;
}
