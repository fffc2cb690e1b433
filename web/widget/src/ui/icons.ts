const SVG = "http://www.w3.org/2000/svg";

/** The glyphs of the on-demand parts. The first load passes its few to `iconOf`, to stay small. */
const PATHS = {
  target: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9",
  check: "m3.5 8.5 3 3 6-7",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5.2V8l2 1.3",
  close: "m4 4 8 8M12 4l-8 8",
  outward: "m5 11 6-6M6 5h5v5",
  enlarge: "M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4",
  shrink: "M13.5 6.5h-4v-4M9.5 6.5l4-4M2.5 9.5h4v4M6.5 9.5l-4 4",
  sideways: "M5.5 5 2.5 8l3 3M10.5 5l3 3-3 3",
  move: "M8 2v12M2 8h12M6.5 3.5 8 2l1.5 1.5M6.5 12.5 8 14l1.5-1.5M3.5 6.5 2 8l1.5 1.5M12.5 6.5 14 8l-1.5 1.5",
  hide: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M3 13.5l10-11",
  element: "m3.5 2.5 3.6 10.5 1.7-4.2L13 7.1z",
  several: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  text: "M3 4.5V3h10v1.5M8 3v10M6 13h4",
  area: "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3",
  swap: "m5 5.5 3-3 3 3M5 10.5l3 3 3-3",
  remove: "m4.5 4.5 7 7M11.5 4.5l-7 7",
  add: "M8 3.5v9M3.5 8h9",
  fold: "m4.5 6.5 3.5 3.5 3.5-3.5",
  clip: "m13 7.5-5 5a3.2 3.2 0 0 1-4.5-4.5l5-5a2.1 2.1 0 0 1 3 3l-4.8 4.8a1 1 0 0 1-1.5-1.5L9.5 5",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  return iconOf(PATHS[name]);
}

/** Draws strokes on a 16 by 16 grid. */
export function iconOf(pathData: string): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", pathData);
  return svg;
}
