import { expect, test } from "vitest";
import type { Step } from "../capture/log.ts";
import { stepsOf } from "./steps.ts";

const visit = (url: string, facts?: Partial<Step>): Step => ({
  type: "navigate",
  at: 0,
  url,
  ...facts,
});
const clicks = (count: number) => Array<Step>(count).fill({ type: "click", at: 0 });

test("too many steps are cut at a page, which a replay then opens", () => {
  const steps = stepsOf([visit("/a"), ...clicks(40), visit("/b", { caused: true }), ...clicks(40)]);
  expect(steps).toHaveLength(41);
  expect(JSON.stringify(steps[0])).not.toMatch(/caused|gap/);
  expect(steps[0]!.url).toBe("/b");
});

test("a last page is not kept at the cost of all that led to it", () => {
  const steps = stepsOf([visit("/a"), ...clicks(80), visit("/error", { caused: true })]);
  expect(steps).toHaveLength(60);
  expect(steps[0]).toMatchObject({ url: "/a", gap: true });
});

test("the answer to a posted form is no place to start", () => {
  const post: Step = { type: "submit", at: 0, method: "POST", caused: true };
  const steps = stepsOf([
    visit("/a"),
    ...clicks(40),
    post,
    visit("/b", { caused: true }),
    ...clicks(40),
  ]);
  expect(steps[0]!.url).toBe("/a");
});

test("long values are bounded in all, and marked where they were cut", () => {
  const fill: Step = { type: "fill", at: 0, value: `${"x".repeat(1999)}…` };
  const steps = stepsOf([visit("/a"), ...Array<Step>(50).fill(fill)]);
  expect(JSON.stringify(steps).length).toBeLessThan(50_000);
  expect(steps.at(-1)).toMatchObject({ truncated: true });
});

test("opening a page after a long pause starts afresh", () => {
  const steps = stepsOf([visit("/a"), ...clicks(3), visit("/b", { at: 3_600_000 })]);
  expect(steps).toMatchObject([{ url: "/b" }]);
});
