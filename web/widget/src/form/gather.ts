// Turns a choice into a draft: the evidence at once, and the slow parts while the person types.
import { randomKey } from "@loopback/api/idempotency";
import { noteFault } from "../contain.ts";
import type { Core } from "../core.ts";
import { gatherEvidence } from "../evidence/index.ts";
import { labelFor, locatorFor } from "../locator.ts";
import type { Choice } from "../pick/choice.ts";
import { boundsOf, textOf } from "../pick/words.ts";
import { HOST_TAG } from "../shield.ts";
import { counted } from "../text.ts";
import type { Draft } from "./draft.ts";

/** Each writes its result into the draft, and none rejects. */
export interface SlowParts {
  screenshot: Promise<void>;
  source: Promise<void>;
}

export function draftFor(core: Core, choice: Choice, files: File[]): Draft {
  const { element, others, area, range } = choice;
  const selection = range && textOf(range, core.recorder.isSensitive);
  return {
    id: randomKey(),
    startedAt: Date.now(),
    label: labelOf(choice),
    locator: locatorFor(element),
    evidence: gatherEvidence(core, { element, others, area, selection }),
    source: [],
    files,
    removed: [],
  };
}

export function startSlowParts(core: Core, choice: Choice, draft: Draft): SlowParts {
  return {
    screenshot: addScreenshot(core, choice, draft).catch(noteFault),
    source: addSource(core, choice, draft).catch(noteFault),
  };
}

async function addScreenshot({ load, recorder }: Core, choice: Choice, draft: Draft) {
  const { takeScreenshot } = await load("screenshot");
  draft.screenshot = await takeScreenshot({
    elements: [choice.element, ...(choice.others ?? [])],
    area: choice.range ? boundsOf(choice.range) : choice.area,
    isSensitive: recorder.isSensitive,
    mask: recorder.mask,
    hostTag: HOST_TAG,
  });
}

async function addSource({ load, fetch }: Core, { element }: Choice, draft: Draft) {
  const { sourceOf, mapStacks } = await load("source");
  await Promise.all([
    sourceOf(element, fetch).then((source) => (draft.source = source)),
    mapStacks(draft.evidence.console, fetch).then((lines) => (draft.evidence.console = lines)),
  ]);
}

function labelOf({ element, others, range, area }: Choice): string {
  if (others) return counted(others.length + 1, "element");
  const name = labelFor(element);
  return range ? `Text in ${name}` : area ? `Area in ${name}` : name;
}
