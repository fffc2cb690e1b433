import { expect, test } from "vitest";
import { rank } from "./fuzzy.ts";

const TITLES = [
  "Go to the queue",
  "Go to project café",
  "Set severity",
  "Reset filters",
  "New item",
];

test.each([
  ["", TITLES],
  ["set", ["Set severity", "Reset filters"]],
  ["QUEUE go", ["Go to the queue"]],
  ["gtq", ["Go to the queue"]],
  ["svrty", ["Set severity"]],
  ["cafe", ["Go to project café"]],
  ["note", []],
  ["(.*", []],
])("%j finds %j", (typed, found) => {
  expect(rank(TITLES, typed, (title) => title)).toEqual(found);
});
