// Describes each part of a draft's evidence for the person who is about to send it.
import type { FailedResponse } from "../evidence/index.ts";
import type { SourceLocation } from "../source/index.ts";
import { counted } from "../text.ts";
import { type Draft, keptEvidence, type Removable } from "./draft.ts";

export interface PartSummary {
  part: Removable;
  /** What its buttons call it. */
  name: string;
  label: string;
  /** All that it holds, as text. */
  content: string;
}

export function summariesOf(draft: Draft): PartSummary[] {
  const { console: lines, network, extra } = draft.evidence;
  // Removing one part may thin out another.
  const kept = keptEvidence(draft);
  const errors = lines.filter((line) => line.startsWith("[error]")).length;
  const consoleLabel = [
    errors && counted(errors, "error"),
    lines.length > errors && counted(lines.length - errors, "log line"),
  ];
  const summaries: PartSummary[] = [
    {
      part: "source",
      name: "source line",
      label: draft.source[0] ? placeOf(draft.source[0]) : "",
      content: linesOf(draft.source.map((at) => `${placeOf(at)} ${at.component ?? ""}`.trim())),
    },
    {
      part: "element",
      name: "element",
      label: draft.label,
      content: linesOf([
        extra.selection && `“${extra.selection}”`,
        extra.element_html,
        extra.elements && JSON.stringify(extra.elements, null, 1),
      ]),
    },
    {
      part: "context",
      name: "run context",
      label: extra.context ? "Run context" : "",
      content: JSON.stringify(extra.context ?? {}, null, 1),
    },
    {
      part: "steps",
      name: "recorded steps",
      label: counted(draft.evidence.repro_steps.length || extra.steps.length, "step"),
      content: linesOf(kept.repro_steps.map((step, index) => `${index + 1}. ${step}`)),
    },
    {
      part: "console",
      name: "console lines",
      label: consoleLabel.filter(Boolean).join(", "),
      content: linesOf(kept.console),
    },
    {
      part: "requests",
      name: "requests",
      label: network.length ? counted(network.length, "request") : "",
      content: linesOf(kept.network.map(requestLine)),
    },
    {
      part: "browser",
      name: "browser details",
      label: "Browser",
      content: linesOf([extra.viewport, extra.user_agent]),
    },
  ];
  return summaries.filter(({ label }) => label);
}

export function failuresText(failures: FailedResponse[]): string {
  return failures.map((each) => linesOf([requestLine(each), each.body])).join("\n\n");
}

export function statusOf({ status }: { status?: number | null }): string {
  return String(status || "Failed");
}

export function targetOf({ method, url }: { method?: string | null; url: string }): string {
  const path = url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url;
  return `${method ?? "GET"} ${path}`;
}

function requestLine(request: Parameters<typeof statusOf>[0] & Parameters<typeof targetOf>[0]) {
  return `${statusOf(request)} ${targetOf(request)}`;
}

function placeOf({ file, line }: SourceLocation): string {
  return line ? `${file}:${line}` : file;
}

function linesOf(lines: (string | undefined)[]): string {
  return lines.filter(Boolean).join("\n");
}
