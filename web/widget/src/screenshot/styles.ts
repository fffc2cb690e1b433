// Tells the library how each element of the copy looks.
import type { Look } from "./sheet.ts";
import type { Mask } from "./text.ts";
import { isSvg } from "./tree.ts";

type Style = Pick<CSSStyleDeclaration, "getPropertyValue" | "getPropertyPriority">;

// A browser has some 400 properties. Most repeat these in logical terms, or show nothing.
const DRAWN = new RegExp(
  `^(${[
    "display|position|float|clear|top|right|bottom|left|z-index|order|contain|isolation",
    "((min|max)-)?(width|height)|box-(sizing|shadow)|(margin|padding)-(top|right|bottom|left)",
    "overflow-(x|y|wrap)|flex-.*|(align|justify)-.*|(row|column)-gap|column-(count|width)",
    "grid-(template-(rows|columns|areas)|auto-.*|(row|column)-(start|end))",
    "border-(top|right|bottom|left)-(.*-radius|width|style|color)|border-collapse|table-layout",
    "background-(color|image|size|position|repeat|clip|origin)|outline-.*|object-(fit|position)",
    "color|opacity|visibility|(backdrop-)?filter|mix-blend-mode|clip|clip-path",
    "mask-(image|size|position|repeat)|transform(-origin|-box)?|translate|rotate|scale",
    "font-(family|size|style|weight|stretch|variant.*|.*-settings)|line-height|vertical-align",
    "text-(align|indent|transform|overflow|shadow|anchor|wrap-.*|decoration-(line|color|style))",
    "white-space(-collapse)?|word-(break|spacing)|letter-spacing|tab-size|direction|writing-mode",
    "list-style-(type|position)|appearance|accent-color|resize|dominant-baseline",
    "(fill|stroke)(-.*)?|stop-.*|-webkit-(line-clamp|box-orient|text-(fill-color|security))",
  ].join("|")})$`,
);
/** Not every browser lists these among the computed properties. */
const UNLISTED = ["border-spacing", "contain", "color-scheme", "-webkit-text-security"];

export function drawnProperties(looks: Iterable<Look>): string[] {
  const listed = [...getComputedStyle(document.documentElement)].filter((name) => DRAWN.test(name));
  const overridden = [...looks].flatMap((look) => Object.keys(look.overrides));
  return [...new Set([...listed, ...UNLISTED, ...overridden])];
}

export function styleOf(look: Look | undefined, pseudo: string | undefined, mask: Mask): Style {
  const source = pseudo && look?.isBare ? undefined : look?.source;
  const computed = source && getComputedStyle(source, pseudo ?? look?.pseudo);
  const overrides = pseudo ? undefined : look?.overrides;
  return {
    getPropertyPriority: () => "",
    getPropertyValue(name) {
      const value = overrides?.[name] ?? computed?.getPropertyValue(name) ?? "";
      if (name === "content") return value.startsWith('"') ? mask(value.split('" / "')[0]!) : "";
      // Left unsaid, these are inherited from the copy's root, or taken from an SVG attribute.
      if (name === "color-scheme" && value === "normal") return "";
      const isUnset = value === "none" || value === "auto";
      return isUnset && source && isSvg(source) && /^(transform|width|height)$/.test(name)
        ? ""
        : value;
    },
  };
}
