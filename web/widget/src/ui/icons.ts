const SVG = "http://www.w3.org/2000/svg";

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  loop: "M8 2.5a5.5 5.5 0 1 0 5.5 5.5M12.3 2.7a1 1 0 1 0 .01 0",
  target: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9",
  alert: "M8 3.5v5.5M8 12.3v.1",
  flag: "M4.5 13.5v-10h7.5l-2 2.75 2 2.75H4.5",
  code: "M5.5 4.5 2.5 8l3 3.5M10.5 4.5l3 3.5-3 3.5",
  check: "m3.5 8.5 3 3 6-7",
  checks: "m1.5 8.5 3 3 6-7M9 11.2l5.7-6.7",
  dash: "M4 8h8",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5.2V8l2 1.3",
  close: "m4 4 8 8M12 4l-8 8",
  outward: "m5 11 6-6M6 5h5v5",
  chevron: "m4.5 6.5 3.5 3.5 3.5-3.5",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
