// Tells the library how each element of the copy looks.
import type { Mask } from "../capture/tokens.ts";
import type { Look } from "./sheet.ts";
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
  const unsaid = source && computed && leftUnsaid(source, computed);
  return {
    getPropertyPriority: () => "",
    getPropertyValue(name) {
      const value = computed?.getPropertyValue(name) ?? "";
      if (name === "content") return value.startsWith('"') ? mask(value.split('" / "')[0]!) : "";
      return overrides?.[name] ?? (unsaid?.(name, value) ? "" : value);
    },
  };
}

/** Some computed values mean something else once they are spelt out. */
function leftUnsaid(source: Element, style: CSSStyleDeclaration) {
  const isGraphic = isSvg(source);
  const isNative = style.appearance === "auto" && hasNativeFace(source, style);
  return (name: string, value: string): boolean => {
    if (name === "color-scheme") return value === "normal";
    // It would colour a placeholder like a value.
    if (name === "-webkit-text-fill-color") return value === style.color;
    if (isNative) return /^(border|background)-/.test(name);
    // They would overrule the attributes.
    return isGraphic && /^(transform|width|height)$/.test(name) && /^(none|auto)$/.test(value);
  };
}

/** Any border or background that is set takes away the look that the browser gives a control. */
function hasNativeFace({ localName }: Element, style: CSSStyleDeclaration): boolean {
  const isGrey = /^rgba?\((\d+), \1, \1\b/.test(style.backgroundColor);
  return (
    /^(progress|meter)$/.test(localName) || (isGrey && /inset|outset/.test(style.borderTopStyle))
  );
}
