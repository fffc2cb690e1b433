import { expect, test } from "vitest";
import { capitalised, formatAge, formatBody, formatBytes, formatClock } from "./format.ts";

test.each([
  [-5000, "now"],
  [59_999, "now"],
  [60_000, "1m"],
  [3_599_999, "59m"],
  [86_400_000, "1d"],
  [400 * 86_400_000, "1y"],
])("an age of %i ms is %s", (milliseconds, text) => {
  expect(formatAge(milliseconds)).toBe(text);
});

test("a size never rounds up to 1000 of its unit", () => {
  expect([999, 1000, 999_999].map(formatBytes)).toEqual(["999 B", "1 kB", "1.0 MB"]);
});

test("a time that is no date is shown as it came", () => {
  expect(formatClock("step 1")).toBe("step 1");
});

test("an error starts with a capital, unless it starts with an id", () => {
  expect(["no such item", "ask_1 has ended"].map(capitalised)).toEqual([
    "No such item",
    "ask_1 has ended",
  ]);
});

test("a JSON body is indented", () => {
  expect(formatBody('{"error":"no"}')).toBe('{\n  "error": "no"\n}');
});

test.each(['{"id":9007199254740993}', '{"cut":"sho', "<h1>502</h1>"])("%s stays as is", (body) => {
  expect(formatBody(body)).toBe(body);
});
