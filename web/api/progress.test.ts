import { expect, test } from "vitest";
import type { Progress } from "./index.ts";
import { progressInWords } from "./progress.ts";

test.each<[Progress, string]>([
  [{ step: "reproduce", round: 0, max_rounds: 5 }, "Reproducing the bug"],
  [{ step: "checks", round: 2, max_rounds: 5 }, "Round 2 of 5 · running the checks"],
  [{ step: "rate_limit", round: 12 }, "Round 12 · waiting out a rate limit"],
])("%o reads as %s", (progress, words) => {
  expect(progressInWords(progress)).toBe(words);
});
