import { expect, test } from "vitest";
import { readCaptured } from "./captured.ts";

test("a good entry is read, and its odd neighbours are kept aside", () => {
  const good = { url: "/api/pay", status: 500, body: "no" };
  const captured = readCaptured({ failed_responses: [null, good, { url: {} }] });
  expect(captured.failedResponses).toEqual([good]);
  expect(captured.other).toEqual([["failed_responses", [null, { url: {} }]]]);
});

const KNOWN = [
  "source",
  "failed_responses",
  "context",
  "journey",
  "steps",
  "selection",
  "element",
  "element_html",
  "viewport",
  "user_agent",
];

test.each([[null], [5], [true], [[null]], [[[]]]])("every known key may hold %j", (value) => {
  const extra = Object.fromEntries(KNOWN.map((key) => [key, value]));
  const { other, ...known } = readCaptured(extra);
  expect(known).toEqual({ source: [], failedResponses: [], context: [], journey: [], steps: [] });
  expect(Object.fromEntries(other)).toEqual(extra);
});

test("a key named __proto__ is a key like any other", () => {
  const extra = JSON.parse('{"__proto__":{"viewport":"1x1"}}') as Record<string, unknown>;
  expect(readCaptured(extra).other).toEqual([["__proto__", { viewport: "1x1" }]]);
});
