import type { Row } from "@loopback/api";
import { expect, test } from "vitest";
import { SLICE_ROWS, type Slice } from "../hub/list.ts";
import { cursorAfter, displacement, hasLeft, offsetAround } from "./slices.ts";

/** "9 8 7:p3" is three rows, newest first, of which the last has another severity. */
function slice(text: string, more: Partial<Slice> = {}): Slice {
  const rows = text.split(" ").map((word) => {
    const [id, severity = "p2"] = word.split(":");
    return { id, created_at: id, severity } as Row;
  });
  return { list: "", offset: 0, total: rows.length, rows, ...more };
}

const before = slice("7 6 5 4 3");
const seen = { first: 1, last: 3 };

test.each([
  ["two rows arrive above", slice("9 8 7 6 5 4 3"), 2],
  ["a row leaves above", slice("6 5 4 3"), -1],
  ["a row arrives below", slice("7 6 5 4 3 9:p3"), 0],
  ["the top row on screen jumps to the end", slice("7 5 4 3 6:p3"), -1],
  ["the reader has scrolled on", slice("2 1", { offset: 5, total: 7 }), 0],
  ["a flood fills the slice", slice("99 98 97 96 95", { total: 25 }), 20],
])("when %s, the screen follows", (_, after, places) => {
  expect(displacement(before, after, seen)).toBe(places);
});

test("the cursor's row is held still before any other", () => {
  expect(displacement(before, slice("7 6 4 3"), seen)).toBe(0);
  expect(displacement(before, slice("7 6 4 3"), seen, "4")).toBe(-1);
});

test.each([
  ["stays on a row that is pushed down", slice("8 7 6 5 4 3"), "5"],
  ["passes to the next row", slice("7 6 4 3"), "4"],
  ["passes back at the end", slice("7 6"), "6"],
  ["follows a jump on the screen", slice("7 6 4 5:p3"), "5"],
  ["does not follow a jump off it", slice("7 6 4 3 5:p3"), "4"],
  ["outlasts scrolling away", slice("2 1", { offset: 5, total: 7 }), "5"],
])("the cursor %s", (_, after, id) => {
  expect(cursorAfter(before, after, seen, "5")).toBe(id);
});

test("a row beyond the slice has not left", () => {
  const head = slice("7 5", { total: 4 });
  expect(before.rows.filter((row) => hasLeft(row, head)).map(({ id }) => id)).toEqual(["6"]);
});

test("a slice holds fifty rows from the top of any screen", () => {
  for (let first = 0; first < 200; first++) {
    expect(offsetAround(first)).toBeLessThanOrEqual(Math.max(0, first - 25));
    expect(offsetAround(first) + SLICE_ROWS).toBeGreaterThan(first + 50);
  }
});
