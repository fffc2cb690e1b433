// Keeps the steps in order, and decides which one is the cause of what happens next.
import type { Log, Step } from "./log.ts";

const MOST_STEPS = 60;
/** Long enough for a debounce or an animation. */
export const AFTER_STEP_MS = 1000;
/** Long enough to read an answer and act on it, and shorter than a poll's pause. */
const AFTER_REQUEST_MS = 250;

export interface Timeline {
  add: (step: Omit<Step, "at">) => Step;
  /** The step that is still having effects, if any is. */
  cause: () => Step | undefined;
  /** Lets a step have effects for a little longer. */
  prolong: (step: Step | undefined, ms?: number) => void;
}

export function createTimeline(log: Log): Timeline {
  let current: Step | undefined;
  let until = 0;

  function prolong(step: Step | undefined, ms = AFTER_REQUEST_MS): void {
    if (step === current) until = Math.max(until, performance.now() + ms);
  }

  return {
    add(facts) {
      const step = { ...facts, at: Date.now() };
      if (log.steps.push(step) > MOST_STEPS) dropOldest(log.steps);
      // What a submit brings about belongs to the click or key behind it.
      if (!(step.type === "submit" && step.caused)) prolong((current = step), AFTER_STEP_MS);
      return step;
    },
    cause: () =>
      performance.now() < until ||
      (current?.type === "navigate" && document.readyState !== "complete")
        ? current
        : undefined,
    prolong,
  };
}

/** Shortens the steps so that the first is still an address from which the rest can be done. */
export function dropOldest(steps: Step[]): void {
  const dropped = steps[0]!.dropped ?? 0;
  // The answer to a posted form cannot be opened by its address.
  const restart = steps.findIndex(
    ({ url }, index) =>
      url && index && index <= steps.length / 2 && steps[index - 1]!.method !== "post",
  );
  let count = restart;
  if (restart > 0) {
    steps.splice(0, restart);
    steps[0]!.caused = undefined;
  } else {
    // A replay would wait in vain for what the dropped step caused.
    for (count = 1; steps[count + 1]?.caused;) count++;
    steps.splice(1, count);
    steps[0]!.gap = true;
  }
  steps[0]!.dropped = dropped + count;
}
