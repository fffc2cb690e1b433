// How each status looks and reads. Each has its own glyph, so that colour is never the only sign.
import type { Pin, Status } from "@loopback/api";
import { el } from "../ui/dom.ts";
import { icon, type IconName } from "../ui/icons.ts";

interface Look {
  label: string;
  glyph: IconName;
}

const LOOKS: Record<Status, Look> = {
  open: { label: "Open", glyph: "alert" },
  triaged: { label: "Triaged", glyph: "flag" },
  in_progress: { label: "In progress", glyph: "code" },
  fixed: { label: "Fixed", glyph: "check" },
  verified: { label: "Verified", glyph: "checks" },
  wontfix: { label: "Won’t fix", glyph: "dash" },
};

export function awaitsAcceptance({ trusted, status }: Pin): boolean {
  return !trusted && (status === "open" || status === "triaged");
}

export function lookOf(pin: Pin): Look {
  if (awaitsAcceptance(pin)) return { label: "Awaiting acceptance", glyph: "clock" };
  return LOOKS[pin.status];
}

/** A small disc in the status's colour. */
export function statusMark(pin: Pin): HTMLElement {
  return el("span", { class: "mark", "data-status": pin.status }, icon(lookOf(pin).glyph));
}
