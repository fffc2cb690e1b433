import type { Styles } from "./sheet.ts";

const BACKGROUND = ["color", "image", "size", "position-x", "position-y", "repeat"];

/** What the browser paints behind a page whose own background lets it through. */
export function canvasStyles(page: Document): Styles {
  const declared = getComputedStyle(page.documentElement).colorScheme;
  const meta = page.querySelector<HTMLMetaElement>("meta[name=color-scheme]");
  const schemes = declared === "normal" ? (meta?.content ?? "") : declared;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = schemes.includes("dark") && (prefersDark || !schemes.includes("light"));
  return { "color-scheme": isDark ? "dark" : "light", "background-color": "Canvas" };
}

/** The root's background, or else the body's, covers the viewport and not just its own box. */
export function pageBackground({ documentElement: root, body }: Document): [Element, Styles] {
  const { backgroundColor, backgroundImage } = getComputedStyle(root);
  const isClear = backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none";
  const donor = isClear && body ? body : root;
  const style = getComputedStyle(donor);
  const names = BACKGROUND.map((name) => `background-${name}`);
  return [donor, Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]))];
}

/** Likewise, the root's overflow or else the body's is the viewport's. */
export function lendsOverflow(element: Element): boolean {
  const { documentElement: root, body } = element.ownerDocument;
  return element === root || (element === body && getComputedStyle(root).overflow === "visible");
}
