// How each status looks and reads. Each has its own glyph, so that colour is never the only sign.
import type { Pin, Status } from "@loopback/api";
import { el } from "../ui/dom.ts";
import { iconOf } from "../ui/icons.ts";

type Look = [label: string, glyph: string];

const LOOKS: Record<Status, Look> = {
  open: ["Open", "M8 3.5v5.5M8 12.3v.1"],
  triaged: ["Triaged", "M4.5 13.5v-10h7.5l-2 3 2 3H4.5"],
  in_progress: ["In progress", "M5.5 4.5 2.5 8l3 3.5M10.5 4.5l3 3.5-3 3.5"],
  fixed: ["Fixed", "m3.5 8.5 3 3 6-7"],
  verified: ["Verified", "m1.5 8.5 3 3 6-7M9 11l5.5-6.5"],
  wontfix: ["Won’t fix", "M4 8h8"],
};
const WAITING: Look = ["Awaiting acceptance", "M8 2a6 6 0 1 0 .01 0M8 5v3l2 1.5"];

export function awaitsAcceptance({ trusted, status }: Pin): boolean {
  return !trusted && (status === "open" || status === "triaged");
}

export function labelOf(pin: Pin): string {
  return lookOf(pin)[0];
}

export function glyphOf(pin: Pin): SVGElement {
  return iconOf(lookOf(pin)[1]);
}

/** A small disc in the status's colour. */
export function statusMark(pin: Pin): HTMLElement {
  return el("span", { class: "mark", "data-status": pin.status }, glyphOf(pin));
}

function lookOf(pin: Pin): Look {
  return awaitsAcceptance(pin) ? WAITING : LOOKS[pin.status];
}
