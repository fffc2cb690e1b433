import type { Recorder } from "../capture/recorder.ts";
import type { Evidence, Part, Picked } from "./types.ts";

export type * from "./types.ts";

export function gatherEvidence({ recorder }: { recorder: Recorder }, picked: Picked): Evidence {
  const evidence = recorder.evidenceFor(picked.element);
  return { ...evidence, repro_steps: [], extra: { ...evidence.extra, steps: [] } };
}

export function withoutPart(evidence: Evidence, part: Part): Evidence {
  const rest = structuredClone(evidence);
  if (part === "failures") rest.extra.failed_responses = [];
  if (part === "requests") rest.network = [];
  if (part === "console") rest.console = [];
  if (part === "context") delete rest.extra.context;
  return rest;
}
