import { expect, test } from "vitest";
import { clip } from "./text.ts";

test("text within the limit is left alone", () => {
  expect(clip("abcd", 4)).toBe("abcd");
});

test("a cut is marked, and never splits a character", () => {
  expect(clip("abcde", 4)).toBe("abc…");
  expect(clip("ab😀cd", 4)).toBe("ab…");
});
