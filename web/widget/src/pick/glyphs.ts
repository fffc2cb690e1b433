// Icons that only picking and the form need, kept out of the first load.
import { iconOf } from "../ui/icons.ts";

const PATHS = {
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

export function glyph(name: keyof typeof PATHS): SVGElement {
  return iconOf(PATHS[name]);
}
