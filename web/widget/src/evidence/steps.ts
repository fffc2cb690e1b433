// Prepares the recorded steps for a replay.
import type { Log, Step } from "../capture/log.ts";
import { dropOldest } from "../capture/timeline.ts";
import { MASK } from "../capture/tokens.ts";
import type { FiledStep } from "./types.ts";

/** Of the steps as JSON. */
const MOST_CHARACTERS = 48_000;
/** Opening a page after such a pause begins something new, and a replay repeats real writes. */
const PAUSE_MS = 10 * 60_000;

export function stepsOf({ steps: recorded }: Log): FiledStep[] {
  const beginsAnew = (step: Step, index: number) =>
    step.type === "navigate" && !step.caused && step.at - (recorded[index - 1]?.at ?? 0) > PAUSE_MS;
  const steps = recorded.slice(Math.max(0, recorded.findLastIndex(beginsAnew))).map(finished);
  while (steps.length > 2 && JSON.stringify(steps).length > MOST_CHARACTERS) dropOldest(steps);
  return steps.map(withIsoTime);
}

export function withIsoTime<Timed extends { at: number }>(
  timed: Timed,
): Omit<Timed, "at"> & { at: string } {
  return { ...timed, at: new Date(timed.at).toISOString() };
}

function finished({ requests, ...step }: Step): Step {
  const entered = [step.url, step.value, ...(step.options ?? []).map(({ value }) => value)];
  return {
    ...step,
    ...(entered.some((text) => text?.includes(MASK)) && { masked: true }),
    ...(requests?.length && { requests }),
  };
}
