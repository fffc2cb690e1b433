// Keeps the steps in order, and decides which one is the cause of what happens next.
import type { Log, Step } from "./log.ts";

const MOST_STEPS = 100;
/** Long enough for a debounce or an animation. */
const AFTER_STEP_MS = 1000;
/** Long enough to read an answer and act on it, and shorter than a poll's pause. */
const AFTER_REQUEST_MS = 250;

export function createTimeline(log: Log) {
  let current: Step | undefined;
  // Counted by timers, which stand still while `confirm()` or a long task holds up the page.
  let holds = 0;

  function hold(ms: number): void {
    holds++;
    setTimeout(() => holds--, ms);
  }

  /** Makes this step the cause of what happens next. */
  function resume(step: Step): void {
    // What a submit brings about belongs to the click or key behind it.
    if (step.type !== "submit") current = step;
    hold(AFTER_STEP_MS);
  }

  return {
    resume,
    /** Lets a step whose request has been answered have effects for a little longer. */
    prolong: (step: Step | undefined) => step && step === current && hold(AFTER_REQUEST_MS),
    add(facts: Omit<Step, "at">): Step {
      const { steps } = log;
      const step = { ...facts, at: Date.now() };
      if (steps.push(step) > MOST_STEPS) {
        // The first step stays the address at which the second was done.
        const [second] = steps.splice(1, 1);
        steps[0] = second!.url ? second! : { ...steps[0]!, gap: true };
      }
      resume(step);
      return step;
    },
    /** The step that is still having effects, if any is. */
    cause: () =>
      holds || (current?.url && document.readyState !== "complete") ? current : undefined,
  };
}

export type Timeline = ReturnType<typeof createTimeline>;
