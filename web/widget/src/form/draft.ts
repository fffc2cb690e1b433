// A report in the making, as plain data that can be stored.
import type { ItemType, Report, Severity } from "@loopback/api";
import { type Evidence, type Part, withoutPart } from "../evidence/index.ts";
import type { Locator } from "../locator.ts";
import type { SourceLocation } from "../source/index.ts";

export type Removable = Part | "screenshot" | "source";

/** What the person fills in. */
export interface Words {
  title: string;
  happened: string;
  expected: string;
  steps: string;
  severity: Severity;
  /** Absent while the guess stands. */
  type?: ItemType;
}

export interface Draft {
  /** Also the key by which the hub knows a second sending. */
  id: string;
  startedAt: number;
  /** Names what was picked. */
  label: string;
  locator: Locator;
  evidence: Evidence;
  source: SourceLocation[];
  screenshot?: string;
  files: File[];
  removed: Removable[];
}

export const NO_WORDS: Words = { title: "", happened: "", expected: "", steps: "", severity: "p2" };

export function isBlank({ title, happened, expected, steps }: Words): boolean {
  return !(title + happened + expected + steps).trim();
}

export function keptEvidence({ evidence, removed }: Draft): Evidence {
  return removed
    .filter((part) => part !== "screenshot" && part !== "source")
    .reduce((rest, part) => withoutPart(rest, part), evidence);
}

export function guessType(draft: Draft): ItemType {
  const { extra } = keptEvidence(draft);
  if (extra.context) return "usage";
  return extra.failed_responses.some(({ earlier }) => !earlier) ? "backend" : "ui";
}

export function reportOf(project: string, draft: Draft, words: Words): Report {
  const evidence = keptEvidence(draft);
  const hasSource = draft.source.length > 0 && !draft.removed.includes("source");
  const expected = words.expected.trim();
  const typedSteps = stepsIn(words.steps);
  return {
    project,
    source: "widget",
    reporter: "human",
    title: words.title.trim(),
    body: [words.happened.trim(), expected && `Expected: ${expected}`].filter(Boolean).join("\n\n"),
    type: words.type ?? guessType(draft),
    severity: words.severity,
    ...evidence,
    // The recorded steps stay in `extra.steps`.
    repro_steps: typedSteps.length ? typedSteps : evidence.repro_steps,
    extra: {
      ...(hasSource && { source: draft.source }),
      ...evidence.extra,
      // By this the hub corrects the failures' times for a clock that is wrong.
      reported_at: evidence.extra.failed_responses.length ? new Date().toISOString() : undefined,
    },
    screenshot: draft.removed.includes("screenshot") ? undefined : draft.screenshot,
  };
}

/** One step a line, without the numbers and bullets that its readers add again. */
export function stepsIn(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.replace(/^\s*(\d+[.)]|[-*•])\s+/, "").trim())
    .filter(Boolean);
}
