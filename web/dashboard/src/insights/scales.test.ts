import { expect, test } from "vitest";
import { countCeiling, durationCeiling, formatDuration } from "./scales.ts";

test.each([
  [0, "0s"],
  [59.6, "1m"],
  [3590, "1h"],
  [12_000, "3h 20m"],
  [86_390, "1d"],
  [187_200, "2d 4h"],
])("%d seconds read as %s", (seconds, words) => {
  expect(formatDuration(seconds)).toBe(words);
});

test("an axis holds its highest value, and its middle is whole", () => {
  for (let most = 0; most < 3000; most++) {
    expect(countCeiling(most)).toBeGreaterThanOrEqual(Math.max(1, most));
    expect(countCeiling(most) % 2).toBe(0);
    expect(durationCeiling(most ** 2)).toBeGreaterThanOrEqual(Math.max(1, most ** 2));
  }
});
