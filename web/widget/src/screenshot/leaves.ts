// Copies of the elements that draw their own content: controls, media and graphics.
import type { Mask } from "../capture/tokens.ts";
import type { Box } from "../geometry.ts";
import { pixelsOf, UNREADABLE } from "./images.ts";
import { sides, sized } from "./layout.ts";
import type { Sheet } from "./sheet.ts";
import { maskTogether } from "./text.ts";
import { isElement, isSvg, isTag, isText } from "./tree.ts";

export interface Secrecy {
  isSensitive: (element: Element) => boolean;
  mask: Mask;
}

const MASK_COLOUR = "#808080";
const MOST_OPTIONS = 50;
const MOST_SHAPES = 1500;
const CONTROL_ATTRIBUTES = ["type", "disabled", "multiple", "size", "min", "max", "step"];
const UNDRAWN_SVG = ["script", "style", "title", "desc", "metadata", "foreignObject"];

/** A plain block in the element's place. Nothing of what it holds is read. */
export function maskedCopy(source: Element, box: Box, sheet: Sheet): Element {
  const { display } = getComputedStyle(source);
  const overrides = {
    ...sized(box),
    ...sides("padding-*", "0"),
    display: display.startsWith("inline") ? "inline-block" : "block",
    "vertical-align": "middle",
    "background-color": MASK_COLOUR,
    "background-image": "none",
    "background-clip": "border-box",
    "border-image-source": "none",
    "mask-image": "none",
  };
  return sheet.create("div", { source, overrides, isBare: true });
}

/** Gives nothing for an element whose content is its children. */
export function leafCopy(source: Element, sheet: Sheet, secrecy: Secrecy): Element | undefined {
  const create = (tag: string) => sheet.create(tag, { source, overrides: {}, isBare: true });
  const image = (url: string) => withAttributes(create("img"), { src: url });
  const control = (more: Record<string, string | boolean>) => {
    const kept = CONTROL_ATTRIBUTES.map((name) => [name, source.getAttribute(name) ?? false]);
    return withAttributes(create(source.localName), {
      ...(Object.fromEntries(kept) as typeof more),
      ...more,
    });
  };
  const { mask } = secrecy;

  if (isSvg(source)) return svgCopy(source, sheet, secrecy, { shapes: MOST_SHAPES });
  if (isTag(source, "img")) return image(source.naturalWidth ? source.currentSrc : UNREADABLE);
  if (isTag(source, "canvas")) return image(pixelsOf(source, source.width, source.height));
  if (isTag(source, "video")) {
    if (!source.videoWidth) return image(source.poster || UNREADABLE);
    return image(pixelsOf(source, source.videoWidth, source.videoHeight));
  }
  if (["iframe", "embed", "object", "audio"].includes(source.localName)) return image(UNREADABLE);
  if (isTag(source, "progress") || isTag(source, "meter")) {
    return control({ value: String(source.value) });
  }
  if (isTag(source, "input")) {
    const value = source.type === "file" ? "" : mask(source.value);
    return control({ value, placeholder: mask(source.placeholder), checked: source.checked });
  }
  if (isTag(source, "textarea")) {
    const copy = control({ placeholder: mask(source.placeholder) });
    copy.append(mask(source.value));
    return copy;
  }
  if (!isTag(source, "select")) return undefined;

  const copy = control({});
  const shown = source.multiple || source.size > 1 ? source.options : source.selectedOptions;
  for (const option of [...shown].slice(0, MOST_OPTIONS)) {
    const row = withAttributes(sheet.create("option", { overrides: {} }), {
      selected: option.selected,
    });
    row.append(secrecy.isSensitive(option) ? "" : mask(option.label));
    copy.append(row);
  }
  return copy;
}

function svgCopy(
  source: Element,
  sheet: Sheet,
  secrecy: Secrecy,
  budget: { shapes: number },
  line?: Text[],
): Element {
  const look = { source, overrides: {}, isBare: true };
  const copy = sheet.create(source.localName, look, source.namespaceURI!);
  for (const { localName: name, value, prefix } of source.attributes) {
    if (/^(on|data-|aria-|style$|class$|xmlns$)|:/.test(name) || prefix === "xmlns") continue;
    const isOutOfReach =
      source.localName === "use" && name === "href" && !isReusable(value, source, secrecy);
    if (!isOutOfReach && /^[a-z][\w-]*$/i.test(name)) copy.setAttribute(name, value);
  }

  const texts = line ?? [];
  for (const child of source.childNodes) {
    if (isText(child)) texts.push(copy.appendChild(sheet.document.createTextNode(child.data)));
    if (!isElement(child) || UNDRAWN_SVG.includes(child.localName)) continue;
    if (budget.shapes-- <= 0) break;
    if (secrecy.isSensitive(child)) continue;
    const isInText = line !== undefined || source.localName === "text";
    copy.append(svgCopy(child, sheet, secrecy, budget, isInText ? texts : undefined));
  }
  if (!line) maskTogether(texts, secrecy.mask);
  return copy;
}

/** The library takes the target of a `<use>` from the page, or by the app's `fetch`, unmasked. */
function isReusable(href: string, use: Element, { isSensitive, mask }: Secrecy): boolean {
  const target =
    /^#[a-z_][\w-]*$/i.test(href) && (use.getRootNode() as ParentNode).querySelector(href);
  if (!target || [target, ...target.querySelectorAll("*")].some((each) => isSensitive(each)))
    return false;
  return mask(target.textContent) === target.textContent;
}

function withAttributes(copy: Element, attributes: Record<string, string | boolean>): Element {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) copy.setAttribute(name, value === true ? "" : value);
  }
  return copy;
}
