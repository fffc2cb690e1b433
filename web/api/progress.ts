// What `loopback work` is doing with an item, in the words that the widget and the dashboard share.
import type { Progress } from "./index.ts";

const STEPS: Record<Progress["step"], string> = {
  setup: "setting up",
  reproduce: "reproducing the bug",
  agent: "the agent is working",
  checks: "running the checks",
  replay: "replaying the steps",
  rate_limit: "waiting out a rate limit",
};

/** Such as "Round 2 of 5 · running the checks". Before the first round, it is the step alone. */
export function progressInWords({ step, round, max_rounds: most }: Progress): string {
  const doing = STEPS[step];
  if (!round) return doing.replace(/^./, (first) => first.toUpperCase());
  return `Round ${round}${most ? ` of ${most}` : ""} · ${doing}`;
}
