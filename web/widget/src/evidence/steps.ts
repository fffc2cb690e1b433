// Prepares the recorded steps for a replay. docs/capture.md sets out the format.
import type { Step } from "../capture/log.ts";
import { TEXT_LIMIT } from "../capture/redact.ts";
import { MASK } from "../capture/tokens.ts";
import { withRole } from "../locator.ts";
import type { FiledStep } from "./types.ts";

const MOST_STEPS = 60;
/** Of the steps as JSON. */
const MOST_CHARACTERS = 48_000;
/** Opening a page after such a pause begins something new, and a replay repeats real writes. */
const PAUSE_MS = 10 * 60_000;

export function stepsOf(recorded: Step[]): FiledStep[] {
  const beginsAnew = ({ url, caused, at }: Step, index: number) =>
    url && !caused && at - (recorded[index - 1]?.at ?? 0) > PAUSE_MS;
  const steps = recorded.slice(Math.max(0, recorded.findLastIndex(beginsAnew))).map(filed);
  const [start, ...rest] = shortened(steps);
  return start ? [{ ...start, caused: undefined }, ...rest] : [];
}

function filed({ at, how, status, button, modifiers, requests, ...step }: Step): FiledStep {
  const entered = [step.url, step.value, ...(step.options ?? []).map(({ value }) => value)];
  const isCut = !!step.value && step.value.length >= TEXT_LIMIT - 1 && step.value.endsWith("…");
  return {
    ...step,
    ...(step.target && { target: withRole(step.target) }),
    at: new Date(at).toISOString(),
    ...(how && { how: how === "navigate" || how === "prerender" ? "load" : how }),
    ...(status && { status }),
    ...(button && { button }),
    ...(modifiers?.length && { modifiers }),
    ...(entered.some((text) => text?.includes(MASK)) && { masked: true }),
    ...(isCut && { truncated: true }),
    ...(requests?.length && { requests }),
  };
}

/** The latest steps that fit, led by an address from which they can be done. */
function shortened(steps: FiledStep[]): FiledStep[] {
  let first = 0;
  const fits = () => {
    const kept = first
      ? [steps.findLast(({ url }, index) => url && index < first), ...steps.slice(first)]
      : steps;
    return kept.length <= MOST_STEPS && JSON.stringify(kept).length <= MOST_CHARACTERS;
  };
  while (!fits() && first < steps.length - 1) first++;
  if (first === 0 && !steps[0]?.gap) return steps;

  // A whole visit is worth more than the end of the one before it, unless little would be left.
  const latestRestart = (first + steps.length) / 2;
  const restart = steps.findIndex(
    ({ url }, index) =>
      url && index >= Math.max(first, 1) && index <= latestRestart && !answersPost(steps, index),
  );
  if (restart > 0) return steps.slice(restart);

  const start = steps.findLast(({ url }, index) => url && index < Math.max(first, 1))!;
  // A replay would wait in vain for what a dropped step caused.
  const next = steps.findIndex(({ caused }, index) => index >= Math.max(first, 1) && !caused);
  return [{ ...start, gap: true }, ...steps.slice(next)];
}

/** The answer to a posted form may not be had by opening its address. */
export function answersPost(steps: Pick<Step, "method" | "caused">[], index: number): boolean {
  return !!steps[index]?.caused && steps[index - 1]?.method === "POST";
}
